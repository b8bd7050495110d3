package org.ragnavoxel.net.internal.entities;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.net.internal.poses.Poses;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * Writes a player's spawns, changes and despawns: whole trees, the nearest first, within the
 * budget.
 */
final class EntitySender {
    private static final int FRAME_BYTES = 1 << 16;
    private static final int MOST_BYTES_A_TICK = 4 << 20;

    /** A tree that has waited this many ticks counts as half as far away. */
    private static final double PATIENCE_TICKS = 30;

    /** A joining player waits for the trees within this distance. */
    private static final double NEEDED_METRES = 32;

    private static final double FLIGHT_METRES_A_SECOND = 1;

    private record Tree(Tracked root, double order) {}

    private final World world;
    private final EntityTracker tracker;
    private final ByteWriter out = new ByteWriter();
    private @Nullable Recipes recipes;
    private long tick;

    EntitySender(World world, EntityTracker tracker) {
        this.world = world;
        this.tracker = tracker;
    }

    void write(Viewer viewer, long now, @Nullable Recipes shapes) {
        tick = now;
        recipes = shapes;
        out.clear();
        viewer.pending.forEach(this::writeLastPose);
        Map<Tracked, Long> waiting = new LinkedHashMap<>();
        for (Viewer.View view : viewer.pending) {
            if (viewer.wants(view.tracked)) {
                waiting.merge(view.tracked.root, view.queuedTick, Math::min);
                continue;
            }
            if (view.known) {
                NetIds.write(out.octet(Wire.DESPAWN), view.tracked.entity.bits());
                flushIfFull(viewer);
            }
            view.queued = false;
            viewer.forget(view);
        }
        List<Tree> trees = new ArrayList<>();
        waiting.forEach(
                (root, since) ->
                        trees.add(
                                new Tree(
                                        root,
                                        (viewer.distanceTo(root) + 1)
                                                / (1
                                                        + Math.max(now - since, 0)
                                                                / PATIENCE_TICKS))));
        trees.sort(Comparator.comparingDouble(Tree::order));
        if (viewer.awaitsShared) {
            // A large model may take seconds, and changes that need none get half of the room.
            trees.removeIf(
                    tree ->
                            !isUnknown(viewer, tree.root)
                                    && 2 * out.size() < room(viewer)
                                    && write(viewer, tree.root, 0));
        }
        int done = 0;
        viewer.awaitsShared = false;
        while (done < trees.size() && out.size() < room(viewer) && !viewer.awaitsShared) {
            viewer.awaitsShared = !write(viewer, trees.get(done).root, room(viewer));
            done += viewer.awaitsShared ? 0 : 1;
        }
        viewer.shared.trim(out);
        viewer.pending.removeIf(view -> !view.queued);
        flush(viewer);
        if (!viewer.loaded) {
            viewer.treesSent += done;
            viewer.treesAwaited =
                    (int)
                            trees.stream()
                                    .skip(done)
                                    .filter(
                                            tree ->
                                                    viewer.distanceTo(tree.root) < NEEDED_METRES
                                                            && isUnknown(viewer, tree.root))
                                    .count();
            viewer.loaded = viewer.treesAwaited == 0;
        }
    }

    private static boolean isUnknown(Viewer viewer, Tracked tracked) {
        Viewer.View view = viewer.views.get(tracked.entity);
        return view == null || !view.known;
    }

    /** At least one tree goes in each tick, whatever the others have taken. */
    private static int room(Viewer viewer) {
        return Math.clamp(viewer.peer.connection().budget(), 1, MOST_BYTES_A_TICK);
    }

    /** Returns false if some of its shared values do not fit into a frame of a size. */
    private boolean write(Viewer viewer, Tracked root, int frameBytes) {
        List<Viewer.View> views = new ArrayList<>();
        List<List<Tracked.Part>> changes = new ArrayList<>();
        for (Tracked member : root.members) {
            Viewer.View view = viewer.views.get(member.entity);
            if (view != null && view.queued) {
                List<Tracked.Part> parts = changesFor(view);
                for (Tracked.Part part : parts) {
                    if (!viewer.shared.send(part.shared, out, frameBytes)) {
                        return false;
                    }
                }
                views.add(view);
                changes.add(parts);
            }
        }
        for (int i = 0; i < views.size(); i++) {
            write(views.get(i), changes.get(i));
            flushIfFull(viewer);
        }
        return true;
    }

    private List<Tracked.Part> changesFor(Viewer.View view) {
        Tracked tracked = view.tracked;
        boolean owns = view.viewer.owns(tracked);
        boolean claimed = isClaimed(tracked);
        List<Tracked.Part> parts = new ArrayList<>();
        for (Tracked.Part part : tracked.parts) {
            boolean had =
                    view.known
                            && !(view.claimed && part.kind.isShape)
                            && part.kind.goesTo(view.owns);
            boolean gets = part.kind.goesTo(owns);
            if (!(claimed && part.kind.isShape)
                    && (had != gets || (gets && part.revision > view.revision))) {
                tracker.components.encode(tracked, part);
                if (view.known || part.bytes != null) {
                    parts.add(gets ? part : new Tracked.Part(part.kind));
                }
            }
        }
        return parts;
    }

    private void write(Viewer.View view, List<Tracked.Part> parts) {
        Tracked tracked = view.tracked;
        Tracked parent = tracked.parent;
        Transform pose = tracked.pose;
        int flags = view.known ? 0 : Wire.SPAWN | (isInFlight(tracked) ? Wire.IN_FLIGHT : 0);
        if (!view.known || tracked.parentRevision > view.revision) {
            flags |= parent == null ? Wire.NO_PARENT : Wire.PARENT;
        }
        if (!view.known
                || (tracked.poseRevision > view.revision && !(view.adopted && tracked.moving))) {
            flags |= pose == null ? Wire.NO_POSE : Wire.POSE;
        }
        byte[] recipe =
                !view.known && recipes != null && isClaimed(tracked)
                        ? recipes.recipe(tracked.entity, view.viewer.peer)
                        : null;
        if (flags != 0 || !parts.isEmpty()) {
            NetIds.write(out.octet(Wire.ENTITY), tracked.entity.bits());
            out.octet(flags | (recipe == null ? 0 : Wire.RECIPE));
            if (parent != null && (flags & Wire.PARENT) != 0) {
                NetIds.write(out, parent.entity.bits());
            }
            if (pose != null && (flags & Wire.POSE) != 0) {
                writePose(tracked, pose);
            }
            if (recipe != null) {
                out.bytes(recipe);
            }
            for (Tracked.Part part : parts) {
                byte[] bytes = part.bytes;
                out.unsigned(2L * part.kind.number + (bytes == null ? 3 : 2));
                if (bytes != null) {
                    out.bytes(bytes);
                }
            }
            out.unsigned(0);
        }
        view.known = true;
        view.adopted = false;
        view.claimed = isClaimed(tracked);
        view.queued = false;
        view.owns = view.viewer.owns(tracked);
        view.revision = tracker.revision();
        view.list();
    }

    /** A piece must come with its hole, and a player's own vehicle at once. */
    private boolean isInFlight(Tracked tracked) {
        Entity entity = tracked.entity;
        if (tracked.parent != null
                || tracked.steered
                || !tracked.moving
                || !world.alive(entity)
                || isClaimed(tracked)) {
            return false;
        }
        RigidBody body =
                world.has(entity, RigidBody.class) ? world.get(entity, RigidBody.class) : null;
        return (tracked.lastMoveMetres > 0 && tracked.lastMoveMetres <= PoseWatcher.TELEPORT_METRES)
                || (body != null
                        && !body.isClosed()
                        && body.velocity().length() > FLIGHT_METRES_A_SECOND);
    }

    /** Of a root that is destroyed as it moves, since its last datagram lies some ticks back. */
    private void writeLastPose(Viewer.View view) {
        Tracked tracked = view.tracked;
        Transform pose = tracked.pose;
        if (tracked.gone
                && !world.alive(tracked.entity)
                && view.known
                && !view.claimed
                && tracked.parent == null
                && pose != null
                && tracked.lastMoveMetres > 0) {
            NetIds.write(out.octet(Wire.LAST_POSE), tracked.entity.bits());
            writePose(tracked, pose);
            flushIfFull(view.viewer);
        }
    }

    private boolean isClaimed(Tracked tracked) {
        if (tracked.claimedUpdate != tracker.updates()) {
            tracked.claimedUpdate = tracker.updates();
            tracked.claimed =
                    recipes != null
                            && world.alive(tracked.entity)
                            && recipes.claims(tracked.entity);
        }
        return tracked.claimed;
    }

    private void writePose(Tracked tracked, Transform pose) {
        Poses.writeExact(out.unsigned(tracked.moving ? 0 : tick - tracked.movedTick + 1), pose);
        long[] details = tracked.quantised;
        out.unsigned(details.length - Poses.EXTRAS);
        for (int i = Poses.FLAGS; i < details.length; i++) {
            out.signed(details[i]);
        }
    }

    private void flushIfFull(Viewer viewer) {
        if (out.size() > FRAME_BYTES) {
            flush(viewer);
        }
    }

    private void flush(Viewer viewer) {
        if (out.size() > 0) {
            viewer.peer.connection().send(Lane.WORLD, Channel.ENTITIES, out);
            out.clear();
        }
    }
}

package org.ragnavoxel.objects.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.ObjectSwap;
import org.ragnavoxel.objects.ObjectSwaps;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.render.internal.ActorSink.Pose;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.work.internal.StandIn;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.internal.hooks.WorldView;

/**
 * Shows each {@link ObjectSwap} in one frame. Until its models are ready it holds the terrain's
 * edit back, and until the terrain shows that it hides the added objects and draws the removed
 * ones.
 */
final class SwapSchedule implements ObjectSwaps.Listener {
    /** A renderer that has taken no upload in this many frames is not waited for. */
    private static final int PATIENCE_FRAMES = 600;

    /** What is drawn in place of a destroyed entity, once the swap that added it has been shown. */
    private record Ghost(VoxelObject object, Track track, Pose pose, @Nullable Pending origin) {}

    private static final class Pending {
        final List<Entity> added = new ArrayList<>();
        final long frame;
        final List<ObjectModel> models = new ArrayList<>();
        final List<Ghost> ghosts = new ArrayList<>();
        @Nullable VoxelWorld terrain;
        long version;
        boolean ready;
        boolean shown;

        Pending(ObjectSwap swap, long frame) {
            this.frame = frame;
            terrain = swap.terrain();
            version = swap.version();
        }

        boolean follows(Predicate<Pending> done) {
            return ghosts.stream()
                    .allMatch(ghost -> ghost.origin == null || done.test(ghost.origin));
        }
    }

    private final World world;
    private final ModelCache cache;
    private final Motion motion;
    private final List<Pending> pending = new ArrayList<>();
    private final Map<Entity, Pending> hiddenBy = new HashMap<>();
    private final Pose scratch = new Pose();
    private Map<VoxelWorld, Long> heldFrom = new HashMap<>();
    private long frame;

    SwapSchedule(World world, ModelCache cache, Motion motion) {
        this.world = world;
        this.cache = cache;
        this.motion = motion;
    }

    @Override
    public void expected(VoxelVolume cells) {
        cache.early.start(cells);
    }

    @Override
    public void swapped(ObjectSwap swap) {
        // The last save finishes the blasts, maybe on a thread that the renderer refuses.
        if (StandIn.isActing()) {
            return;
        }
        var next = new Pending(swap, frame);
        for (Entity entity : swap.removed()) {
            if (isDrawable(entity)) {
                next.ghosts.add(ghostOf(entity));
            }
        }
        Pending host = hostOf(next);
        for (Entity entity : swap.added()) {
            if (isDrawable(entity)) {
                host.added.add(entity);
                motion.trackOf(entity).hidden = true;
                hiddenBy.put(entity, host);
                ObjectModel model = world.get(entity, VoxelObject.class).model();
                host.models.add(model);
                cache.await(model);
            }
        }

        if (next.terrain != null) {
            tieOrigins(next);
            if (heldFrom.putIfAbsent(next.terrain, next.version) == null) {
                holdBack(next.terrain, next.version);
            }
        }
    }

    /** Shows the swaps that can be shown, and returns whether it has let a terrain go further. */
    boolean update() {
        if (pending.isEmpty()) {
            return false;
        }
        Map<VoxelWorld, Long> before = heldFrom;
        heldFrom = new HashMap<>();
        for (Pending swap : pending) {
            swap.ready =
                    (prepare(swap.models) || cache.stalledFrames() > PATIENCE_FRAMES)
                            && swap.follows(origin -> origin.ready);
            if (!swap.ready && swap.terrain != null) {
                heldFrom.merge(swap.terrain, swap.version, Math::min);
            }
        }
        heldFrom.forEach(SwapSchedule::holdBack);
        for (VoxelWorld terrain : before.keySet()) {
            if (!heldFrom.containsKey(terrain)) {
                holdBack(terrain, Long.MAX_VALUE);
            }
        }
        for (Pending swap : pending) {
            if (swap.ready && swap.follows(origin -> origin.shown) && isTerrainShown(swap)) {
                show(swap);
            }
        }
        pending.removeIf(swap -> swap.shown);
        return !heldFrom.equals(before);
    }

    void drawGhosts(InstanceList instances) {
        for (Pending swap : pending) {
            for (Ghost ghost : swap.ghosts) {
                if (ghost.origin == null || ghost.origin.shown) {
                    Track.copy(ghost.pose, scratch);
                    instances.draw(ghost.track, ghost.object, scratch);
                }
            }
        }
    }

    void endFrame() {
        frame++;
    }

    /** Holds nothing back any more. */
    void close() {
        heldFrom.keySet().forEach(terrain -> holdBack(terrain, Long.MAX_VALUE));
    }

    private boolean isDrawable(Entity entity) {
        return world.alive(entity)
                && world.has(entity, VoxelObject.class)
                && world.has(entity, Transform.class);
    }

    private Ghost ghostOf(Entity entity) {
        Track own = motion.trackOf(entity);
        own.hidden = true;
        var track = new Track();
        Track.copy(own.drawn, track.drawn);
        track.frameDrawn = own.frameDrawn;
        track.model = own.model;
        return new Ghost(
                world.get(entity, VoxelObject.class),
                track,
                Motion.poseOf(world.get(entity, Transform.class)),
                hiddenBy.remove(entity));
    }

    /**
     * Lines a swap up, and returns the one that its entities appear with. A redo may break a piece
     * off and split it at once, and the whole piece must not show in between.
     */
    private Pending hostOf(Pending swap) {
        Pending origin = swap.ghosts.size() == 1 ? swap.ghosts.getFirst().origin : null;
        if (swap.terrain != null || origin == null || origin.frame != frame || origin.ready) {
            pending.add(swap);
            return swap;
        }
        origin.models.remove(swap.ghosts.getFirst().object.model());
        return origin;
    }

    /** An undo may join a split piece and put it back at once, and it must not show in between. */
    private void tieOrigins(Pending swap) {
        for (Ghost ghost : swap.ghosts) {
            Pending origin = ghost.origin;
            if (origin != null && origin.terrain == null && origin.frame == frame) {
                origin.terrain = swap.terrain;
                origin.version = swap.version;
                tieOrigins(origin);
            }
        }
    }

    private boolean prepare(List<ObjectModel> models) {
        boolean all = true;
        for (ObjectModel model : models) {
            all &= cache.await(model);
        }
        return all;
    }

    private void show(Pending swap) {
        swap.shown = true;
        swap.ghosts.clear();
        for (Entity entity : swap.added) {
            if (hiddenBy.remove(entity, swap)) {
                motion.reveal(entity);
            }
        }
    }

    private static boolean isTerrainShown(Pending swap) {
        return swap.terrain == null
                || viewOf(swap.terrain)
                        .filter(view -> view.shownVersion() < swap.version)
                        .isEmpty();
    }

    private static void holdBack(VoxelWorld terrain, long version) {
        viewOf(terrain).ifPresent(view -> view.holdBackFrom(version));
    }

    private static Optional<WorldView> viewOf(VoxelWorld terrain) {
        return terrain.isClosed() ? Optional.empty() : terrain.view();
    }
}

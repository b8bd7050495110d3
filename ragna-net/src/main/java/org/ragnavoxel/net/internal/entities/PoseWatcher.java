package org.ragnavoxel.net.internal.entities;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.ragnavoxel.animation.Bone;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Query;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.net.internal.poses.Poses;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.physics.Vehicle;
import org.ragnavoxel.physics.WheelMount;
import org.ragnavoxel.voxel.Region;

/** Notices what moves and what has come to rest, quantises it once, and keeps its history. */
final class PoseWatcher {
    private static final double REST_SECONDS = 0.25;

    /** Debris stays at rest for the players until a point of it has gone half a voxel. */
    private static final double TREMBLE_METRES = 1.0 / 128;

    /**
     * A tick's move is a teleport if it is longer than this, and than some times the one before.
     */
    static final double TELEPORT_METRES = 3;

    private static final double TELEPORT_RATIO = 4;

    private final World world;
    private final EntityTracker tracker;
    private final Query1<Transform> transforms;
    private final Query1<LocalTransform> locals;
    private final List<Query<?>> steered;
    private final List<Tracked> stirred = new ArrayList<>();
    private final double stepSeconds;
    private long tick;
    private long oldestTick;
    private long updatedTick = -1;

    /** Whether this tick has the number of the last, so that no pose is sent in it. */
    private boolean paused;

    PoseWatcher(World world, EntityTracker tracker, double stepSeconds) {
        this.world = world;
        this.tracker = tracker;
        this.stepSeconds = stepSeconds;
        transforms = world.query(Transform.class).changed(Transform.class);
        locals = world.query(LocalTransform.class).changed(LocalTransform.class);
        steered =
                List.of(
                        world.query(CharacterController.class).readOnly(CharacterController.class),
                        world.query(Vehicle.class).readOnly(Vehicle.class));
    }

    void update(long now, double rewindSeconds) {
        tick = now;
        paused = now == updatedTick;
        updatedTick = now;
        oldestTick = now - (long) Math.ceil(rewindSeconds / stepSeconds) - 1;
        transforms.forEach(this::noticeWorld);
        locals.forEach(this::noticeLocal);
        for (Query<?> query : steered) {
            for (Entity entity : query.entities()) {
                Tracked tracked = tracker.find(entity);
                if (tracked != null && tracked.pose != null) {
                    tracked.steered = true;
                    move(tracked, tracked.pose);
                    if (world.has(entity, Transform.class)) {
                        remember(tracked, world.get(entity, Transform.class), heightOf(entity));
                    }
                }
            }
        }
        stirred.removeIf(
                tracked -> {
                    tracked.stirred = !settle(tracked);
                    return !tracked.stirred;
                });
    }

    /** Tells it of a tick whose update is still to come. */
    void setTick(long now) {
        tick = now;
    }

    /** Starts on an entity that is new, or whose pose may now be in another space or gone. */
    void take(Tracked tracked) {
        Entity entity = tracked.entity;
        boolean local = tracked.parent != null && world.has(entity, LocalTransform.class);
        Transform inWorld =
                world.has(entity, Transform.class) ? world.get(entity, Transform.class) : null;
        Transform pose = local ? world.get(entity, LocalTransform.class).toTransform() : inWorld;
        if (inWorld != null) {
            remember(tracked, inWorld, heightOf(entity));
        }
        if (local != tracked.local
                || (pose == null) != (tracked.pose == null)
                || tracked.parentRevision > tracked.poseRevision
                || (pose != null && !pose.equals(tracked.pose) && !isPosedByClient(tracked))) {
            tracked.local = local;
            tracked.pose = pose;
            tracked.steered =
                    world.has(entity, CharacterController.class)
                            || world.has(entity, Vehicle.class);
            tracked.quantised = pose == null ? new long[0] : quantise(tracked, pose);
            tracked.movedTick = tick;
            tracked.poseRevision = tracker.nextRevision();
            // What is new is likely to move on, and its first poses may be far apart.
            tracked.moving =
                    pose != null && !isPosedByClient(tracked) && world.has(entity, RigidBody.class);
            tracked.views.forEach(Viewer.View::list);
            stir(tracked);
        }
    }

    private void noticeWorld(Entity entity, Transform pose) {
        Tracked tracked = tracker.find(entity);
        if (tracked == null ? world.has(entity, Joint.class) : tracked.pose == null) {
            tracker.doubt(entity);
        } else if (tracked != null) {
            remember(tracked, pose, tracked.steered ? heightOf(entity) : 0);
            if (!tracked.local && !pose.equals(tracked.pose) && !onlyTrembles(tracked, pose)) {
                move(tracked, pose);
            }
            if (tracked.parent == null && !tracker.grid.everywhere.equals(tracked.cell)) {
                tracker.grid.place(tracked, pose);
            }
        }
    }

    /** A heap's pieces wake each other all the time, and each new rest would cost an exact pose. */
    private boolean onlyTrembles(Tracked tracked, Transform pose) {
        Transform sent = tracked.pose;
        Entity entity = tracked.entity;
        if (tracked.moving
                || sent == null
                || sent.scale() != pose.scale()
                || !world.has(entity, Debris.class)
                || !world.has(entity, VoxelObject.class)) {
            return false;
        }
        Region cells = world.get(entity, VoxelObject.class).model().frame(0).region();
        double across =
                pose.scale()
                        * cells.cellMetres()
                        * Vector3d.length(cells.sizeX(), cells.sizeY(), cells.sizeZ());
        Quaterniond turn = sent.rotation().conjugate().mul(pose.rotation());
        double radians = 2 * Vector3d.length(turn.x, turn.y, turn.z);
        return sent.position().distance(pose.position()) + radians * across < TREMBLE_METRES;
    }

    private void noticeLocal(Entity entity, LocalTransform pose) {
        Tracked tracked = tracker.find(entity);
        if (tracked == null || tracked.parent == null) {
            return;
        }
        if (!tracked.local) {
            tracker.doubt(entity);
        } else if (!isPosedByClient(tracked)) {
            move(tracked, pose.toTransform());
        }
    }

    private boolean isPosedByClient(Tracked tracked) {
        Entity entity = tracked.entity;
        return tracked.local
                && (world.has(entity, WheelMount.class)
                        || (world.has(entity, Bone.class)
                                && world.get(entity, Bone.class).isAnimated()));
    }

    private void move(Tracked tracked, Transform pose) {
        Transform before = Objects.requireNonNull(tracked.pose);
        double metres =
                Vector3d.distance(pose.x(), pose.y(), pose.z(), before.x(), before.y(), before.z());
        if (metres > 0) {
            tracked.teleports +=
                    metres > Math.max(TELEPORT_METRES, TELEPORT_RATIO * tracked.lastMoveMetres)
                            ? 1
                            : 0;
            tracked.lastMoveMetres = metres;
        }
        long[] quantised = quantise(tracked, pose);
        if (pose.equals(before) && Arrays.equals(quantised, tracked.quantised)) {
            return;
        }
        tracked.pose = pose;
        tracked.quantised = quantised;
        tracked.movedTick = tick;
        if (!tracked.moving) {
            tracked.moving = true;
            tracked.views.forEach(Viewer.View::list);
            stir(tracked);
        }
    }

    private long[] quantise(Tracked tracked, Transform pose) {
        int flags =
                (tracked.local ? Poses.LOCAL : 0)
                        | (tracked.teleports << Poses.TELEPORTS_SHIFT & Poses.TELEPORTS_MASK);
        return tracked.steered
                ? PoseDetails.quantise(world, tracked.entity, pose, flags)
                : Poses.of(pose, flags, 0);
    }

    private void stir(Tracked tracked) {
        if (!tracked.stirred) {
            tracked.stirred = true;
            stirred.add(tracked);
        }
    }

    private double heightOf(Entity entity) {
        CharacterController character =
                world.has(entity, CharacterController.class)
                        ? world.get(entity, CharacterController.class)
                        : null;
        return character == null || character.isClosed() ? 0 : character.heightMetres();
    }

    private void remember(Tracked tracked, Transform pose, double height) {
        PoseHistory history = tracked.history;
        if (history == null) {
            tracked.history = new PoseHistory(tick, pose, height);
        } else if (history.endsWith(pose, height)) {
            return;
        } else {
            history.add(tick, pose, height, oldestTick);
        }
        stir(tracked);
    }

    /**
     * Sends the exact pose of what has stopped, and returns whether there is no more to do for it.
     */
    private boolean settle(Tracked tracked) {
        if (tracked.moving
                && (paused || (tick - tracked.movedTick) * stepSeconds >= REST_SECONDS)) {
            tracked.moving = false;
            tracked.lastMoveMetres = 0;
            tracked.poseRevision = tracker.nextRevision();
            tracked.touch();
        }
        PoseHistory history = tracked.history;
        if (tracked.moving || (history != null && !history.isStillSince((double) oldestTick))) {
            return tracked.gone;
        }
        if (history != null) {
            history.trim(oldestTick);
        }
        return true;
    }
}

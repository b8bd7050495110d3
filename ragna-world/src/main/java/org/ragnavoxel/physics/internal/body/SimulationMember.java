package org.ragnavoxel.physics.internal.body;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.Checks;
import org.ragnavoxel.physics.internal.ground.AttachedTerrain;
import org.ragnavoxel.physics.internal.ground.GroundColliders;
import org.ragnavoxel.physics.internal.shape.CollisionShape;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.work.ThreadGuard;

/** What bodies and characters have in common: an entity, a place, and ground to wait for. */
public abstract class SimulationMember {
    /** Tiles are built for where it will be this much later, but no further than a distance. */
    private static final double AHEAD_SECONDS = 0.5;

    private static final double MAX_AHEAD_METRES = 12;
    private static final double MARGIN_METRES = 0.25;

    public final BodyPose pose = new BodyPose();
    public final Vector3d velocity = new Vector3d();

    /** A box around it, in world metres. */
    public final Vector3d min = new Vector3d();

    public final Vector3d max = new Vector3d();

    public volatile @Nullable ThreadGuard owner;
    public volatile boolean closed;
    public @Nullable Entity entity;
    public long seenInStep;
    public boolean waiting = true;
    boolean teleported;

    GroundColliders.Lease lease = new GroundColliders.Lease();

    /** The tiles that it may touch in the next step, and the version that they must have. */
    @Nullable Box needed;

    long groundVersion;

    private final Vector3d low = new Vector3d();
    private final Vector3d high = new Vector3d();

    /** Returns the name of its component. */
    abstract String kind();

    abstract CollisionShape.@Nullable Entry enter(
            Vector3dc origin, Vector3dc direction, double maxMetres);

    public Vector3d velocityAt(Vector3dc point) {
        return new Vector3d(velocity);
    }

    /** Holds the tiles around it and on its way, and returns whether it can take a step. */
    final boolean holdGround(GroundColliders ground, Vector3dc heading, double stepMetres) {
        double margin = MARGIN_METRES + stepMetres;
        min.sub(margin, margin, margin, low);
        max.add(margin, margin, margin, high);
        needed = ground.tilesIn(low, high, needed);
        for (int axis = 0; axis < 3; axis++) {
            double ahead =
                    Math.clamp(
                            AHEAD_SECONDS * heading.get(axis), -MAX_AHEAD_METRES, MAX_AHEAD_METRES);
            low.setComponent(axis, low.get(axis) + Math.min(0, ahead) - 0.75);
            high.setComponent(axis, high.get(axis) + Math.max(0, ahead) + 0.75);
        }
        ground.hold(lease, low, high, true);
        return ground.isReady(lease, needed, groundVersion);
    }

    /** Puts it somewhere else, where it waits for the newest ground if that is far away. */
    public final void teleport(double x, double y, double z, @Nullable AttachedTerrain terrain) {
        // A game that nudges something in every step must not keep it waiting for the newest edit.
        boolean far = owner == null || needed == null || pose.position.distance(x, y, z) > 1;
        pose.position.set(x, y, z);
        teleported = true;
        if (far && terrain != null) {
            needGround(terrain.voxels.version());
        }
    }

    /** Makes it wait for tiles that have every change up to a version. */
    public final void needGround(long version) {
        groundVersion = version;
        lease.doubt();
    }

    final boolean isInWorld() {
        return Checks.isInWorld(min) && Checks.isInWorld(max);
    }

    public final void requireThread() {
        ThreadGuard guard = owner;
        if (guard != null) {
            guard.requireOwner(kind());
        }
    }

    public final void requireUsable() {
        requireThread();
        if (closed) {
            throw new IllegalStateException(
                    "The %s of %s is closed: it has left its entity, or the physics has closed"
                            .formatted(kind(), entity));
        }
    }
}

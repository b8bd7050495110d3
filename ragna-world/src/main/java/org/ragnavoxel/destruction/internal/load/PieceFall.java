package org.ragnavoxel.destruction.internal.load;

import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.VoxelShape;

/**
 * A loose piece that falls. Its pivot is its centre of mass, and vectors are along the world's
 * axes.
 *
 * @param tips whether it turns about something that it stands on, and does not fly
 */
public record PieceFall(
        VoxelShape shape,
        BodyPose pose,
        Vector3dc velocity,
        Vector3dc spin,
        boolean tips,
        double gravity) {
    /** It is followed this far ahead. */
    public static final double AHEAD_SECONDS = 0.8;

    private static final double STEP_SECONDS = 1.0 / 120;

    /** A corner that sinks more slowly is one that it stands on, or lands softly. */
    private static final double LEAST_SPEED = 2;

    /** Returns how far from its pivot's present place it may touch something. */
    public double reachMetres() {
        return 2 * shape.half().length()
                + 1
                + AHEAD_SECONDS * (velocity.length() + gravity * AHEAD_SECONDS / 2);
    }

    /**
     * Returns the load as it strikes the terrain and stops, or null if that is not soon. For a
     * worker.
     */
    public @Nullable PieceLoad landing(BlockSource terrain, PhysicsMaterials materials) {
        var ground = new HardVoxels(terrain, materials);
        var at = new BodyPose().set(pose);
        var speed = new Vector3d(velocity);
        var turn = new Vector3d(spin);
        boolean hinged = tips && spin.lengthSquared() > 1e-8;
        Vector3d axis = hinged ? spin.normalize(new Vector3d()) : new Vector3d();
        // From the line that it turns about.
        Vector3d arm =
                hinged
                        ? velocity.cross(spin, new Vector3d()).div(spin.lengthSquared())
                        : new Vector3d();
        Vector3d local = pose.rotation.transformInverse(axis, new Vector3d());
        double inertia =
                shape.inertiaPerKg().transform(local, new Vector3d()).dot(local)
                        + arm.lengthSquared();
        for (int step = 0; step < AHEAD_SECONDS / STEP_SECONDS; step++) {
            if (hinged) {
                double torque = gravity * (arm.z * axis.x - arm.x * axis.z);
                turn.fma(STEP_SECONDS * torque / inertia, axis).cross(arm, speed);
                arm.rotateAxis(STEP_SECONDS * turn.dot(axis), axis.x, axis.y, axis.z);
            } else {
                speed.y -= gravity * STEP_SECONDS;
            }
            at.position.fma(STEP_SECONDS, speed);
            if (turn.lengthSquared() > 0) {
                at.rotation.premul(
                        new Quaterniond()
                                .rotationAxis(
                                        STEP_SECONDS * turn.length(), turn.x, turn.y, turn.z));
            }
            if (strikes(ground, at, speed, turn)) {
                return PieceLoad.ofLanding(shape, at, speed, turn, gravity, List.of());
            }
        }
        return null;
    }

    private boolean strikes(HardVoxels ground, BodyPose at, Vector3dc speed, Vector3dc turn) {
        var corner = new Vector3d();
        for (float[] hull : shape.hulls()) {
            for (int i = 0; i < hull.length; i += 3) {
                at.rotation.transformUnit(corner.set(hull[i], hull[i + 1], hull[i + 2]));
                double rising = speed.y() + turn.z() * corner.x - turn.x() * corner.z;
                if (rising < -LEAST_SPEED && ground.contains(corner.add(at.position))) {
                    return true;
                }
            }
        }
        return false;
    }
}

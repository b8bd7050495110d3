package org.ragnavoxel.objects;

import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The component that places an entity in the world. A model's pivot lies at the position, and the
 * model turns and grows about it. World metres do not change when the floating origin moves.
 * Immutable.
 *
 * @param x the position in world metres
 * @param y the position in world metres
 * @param z the position in world metres
 * @param qx the rotation, a quaternion that drawing brings to unit length
 * @param qy the rotation
 * @param qz the rotation
 * @param qw the rotation; 1 for none
 * @param scale above 0; at 1 a model's voxels are as large as the world's
 */
public record Transform(
        double x, double y, double z, float qx, float qy, float qz, float qw, float scale) {
    /** Refuses a value that is not finite, a quaternion of zeros, and a scale of 0 or less. */
    public Transform {
        if (!isValid(x + y + z, qx * qx + qy * qy + qz * qz + qw * qw, scale)) {
            throw refusal(x, y, z, qx, qy, qz, qw, scale);
        }
    }

    /** Returns a transform with no rotation and a scale of 1. */
    public static Transform at(double x, double y, double z) {
        return new Transform(x, y, z, 0, 0, 0, 1, 1);
    }

    /** Returns a transform with no rotation and a scale of 1. */
    public static Transform at(Vector3dc metres) {
        return at(metres.x(), metres.y(), metres.z());
    }

    /** Returns a copy at another position. */
    public Transform withPosition(double x, double y, double z) {
        return new Transform(x, y, z, qx, qy, qz, qw, scale);
    }

    /** Returns a copy at another position. */
    public Transform withPosition(Vector3dc metres) {
        return withPosition(metres.x(), metres.y(), metres.z());
    }

    /** Returns a copy with another rotation. */
    public Transform withRotation(Quaterniondc rotation) {
        return new Transform(
                x,
                y,
                z,
                (float) rotation.x(),
                (float) rotation.y(),
                (float) rotation.z(),
                (float) rotation.w(),
                scale);
    }

    /** Returns an upright copy that is turned to the left about +Y, as a camera is by its yaw. */
    public Transform withYaw(double radians) {
        float sine = (float) Math.sin(radians / 2);
        return new Transform(x, y, z, 0, sine, 0, (float) Math.cos(radians / 2), scale);
    }

    /** Returns a copy whose -Z points along a direction, with no roll, as a camera's does. */
    public Transform withForward(Vector3dc direction) {
        double level = Math.hypot(direction.x(), direction.z());
        if (level == 0 && direction.y() == 0) {
            throw new IllegalArgumentException("The direction must not be zero");
        }
        double yaw = level == 0 ? 0 : Math.atan2(-direction.x(), -direction.z());
        return withRotation(
                new Quaterniond().rotationYXZ(yaw, Math.atan2(direction.y(), level), 0));
    }

    /** Returns a copy with another scale. */
    public Transform withScale(float scale) {
        return new Transform(x, y, z, qx, qy, qz, qw, scale);
    }

    /** Returns the position as a new vector. */
    public Vector3d position() {
        return new Vector3d(x, y, z);
    }

    /** Returns the rotation as a new unit quaternion. */
    public Quaterniond rotation() {
        return new Quaterniond(qx, qy, qz, qw).normalize();
    }

    /** Returns the direction that it faces, its -Z, as a new unit vector. */
    public Vector3d forward() {
        return rotation().transform(new Vector3d(0, 0, -1));
    }

    /** Returns how far {@link #forward} is turned to the left of -Z, in radians. */
    public double yaw() {
        Vector3d ahead = forward();
        return Math.atan2(-ahead.x, -ahead.z);
    }

    /** Returns where a point of the entity's own space lies in the world, as a new vector. */
    public Vector3d transformPoint(double localX, double localY, double localZ) {
        return rotation().transform(new Vector3d(localX, localY, localZ).mul(scale)).add(x, y, z);
    }

    private static boolean isValid(double sum, float lengthSquared, float scale) {
        return Double.isFinite(sum + lengthSquared + scale) && lengthSquared > 0 && scale > 0;
    }

    private static IllegalArgumentException refusal(
            double x, double y, double z, float qx, float qy, float qz, float qw, float scale) {
        return new IllegalArgumentException(
                "A transform needs a finite position, a finite rotation that is not all zeros and a"
                        + " finite scale above 0, not (%s, %s, %s), (%s, %s, %s, %s) and %s"
                                .formatted(x, y, z, qx, qy, qz, qw, scale));
    }
}

package org.ragnavoxel.physics.internal;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.internal.checks.Checks;

/** A position in world metres and a rotation, both of which can be changed. */
public final class BodyPose {
    public final Vector3d position = new Vector3d();
    public final Quaterniond rotation = new Quaterniond();

    public BodyPose set(BodyPose other) {
        position.set(other.position);
        rotation.set(other.rotation);
        return this;
    }

    /** Returns whether a transform is finite and lies in the world. */
    public static boolean canBe(Transform transform) {
        return Float.isFinite(transform.qx() + transform.qy() + transform.qz() + transform.qw())
                && Checks.isInWorld(transform.position());
    }

    public BodyPose set(Transform transform) {
        position.set(transform.x(), transform.y(), transform.z());
        rotation.set(transform.rotation());
        return this;
    }

    public Transform toTransform(float scale) {
        return new Transform(
                position.x,
                position.y,
                position.z,
                (float) rotation.x,
                (float) rotation.y,
                (float) rotation.z,
                (float) rotation.w,
                scale);
    }

    /**
     * Returns the furthest that a point within a radius of the position is from its place at
     * another pose.
     */
    public double distance(BodyPose other, double radius) {
        double cosine = rotation.dot(other.rotation);
        return position.distance(other.position)
                + 2 * radius * Math.sqrt(Math.max(0, 1 - cosine * cosine));
    }

    public Vector3d toWorld(Vector3dc local, Vector3d out) {
        return rotation.transformUnit(local, out).add(position);
    }

    public Vector3d toLocal(Vector3dc world, Vector3d out) {
        return rotation.transformInverseUnit(world.sub(position, out));
    }
}

package org.ragnavoxel.objects;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;

/**
 * The component that places a child within its parent. While it has a parent, its {@link Transform}
 * is worked out from this and is not to be set. Immutable.
 *
 * @param x the position along the parent's axes, in metres at the parent's scale of 1
 * @param y the position along the parent's axes
 * @param z the position along the parent's axes
 * @param qx the rotation within the parent, a quaternion
 * @param qy the rotation
 * @param qz the rotation
 * @param qw the rotation; 1 for none
 * @param scale above 0; what the parent's scale is multiplied by
 */
public record LocalTransform(
        double x, double y, double z, float qx, float qy, float qz, float qw, float scale) {
    /** Refuses what a {@link Transform} does. */
    public LocalTransform {
        var _ = new Transform(x, y, z, qx, qy, qz, qw, scale);
    }

    /** Returns an offset with no rotation and a scale of 1. */
    public static LocalTransform at(double x, double y, double z) {
        return of(Transform.at(x, y, z));
    }

    /** Returns one with a transform's values, such as {@code Transform.at(0, 1, 0).withYaw(a)}. */
    public static LocalTransform of(Transform t) {
        return new LocalTransform(t.x(), t.y(), t.z(), t.qx(), t.qy(), t.qz(), t.qw(), t.scale());
    }

    /** Returns the one that puts a child at a transform in the world, given its parent's. */
    public static LocalTransform between(Transform parent, Transform child) {
        Quaterniond back = parent.rotation().conjugate();
        Vector3d offset =
                back.transform(child.position().sub(parent.position())).div(parent.scale());
        return of(
                Transform.at(offset)
                        .withRotation(back.mul(child.rotation()))
                        .withScale(child.scale() / parent.scale()));
    }

    /** Makes one entity the child of another, and leaves it where it is. Both have a transform. */
    public static void attach(World world, Entity child, Entity parent) {
        LocalTransform local =
                between(world.get(parent, Transform.class), world.get(child, Transform.class));
        world.setParent(child, parent);
        world.add(child, local);
    }

    /** Returns where this is in the world, given the parent's transform. */
    public Transform in(Transform parent) {
        double[] above = new double[TransformArrays.WIDTH];
        double[] v = {x, y, z, qx, qy, qz, qw, scale};
        TransformArrays.put(parent, above, 0);
        TransformArrays.compose(above, 0, v, 0);
        return new Transform(
                v[0],
                v[1],
                v[2],
                (float) v[3],
                (float) v[4],
                (float) v[5],
                (float) v[6],
                (float) v[7]);
    }

    /**
     * Returns a transform with these values, to change with its methods and pass to {@link #of}.
     */
    public Transform toTransform() {
        return new Transform(x, y, z, qx, qy, qz, qw, scale);
    }
}

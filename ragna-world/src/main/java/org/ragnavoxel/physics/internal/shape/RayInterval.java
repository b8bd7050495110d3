package org.ragnavoxel.physics.internal.shape;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The distances between which a ray is inside a box, and the axis of the face that it enters by.
 */
record RayInterval(double from, double to, int axis) {
    static @Nullable RayInterval through(
            Vector3dc middle, Vector3dc half, Vector3dc origin, Vector3dc direction) {
        double from = Double.NEGATIVE_INFINITY;
        double to = Double.POSITIVE_INFINITY;
        int entered = 0;
        for (int axis = 0; axis < 3; axis++) {
            double offset = middle.get(axis) - origin.get(axis);
            double speed = direction.get(axis);
            if (speed == 0) {
                if (Math.abs(offset) > half.get(axis)) {
                    return null;
                }
                continue;
            }
            double across = Math.copySign(half.get(axis), speed);
            if ((offset - across) / speed > from) {
                from = (offset - across) / speed;
                entered = axis;
            }
            to = Math.min(to, (offset + across) / speed);
        }
        return from <= to && to >= 0 ? new RayInterval(from, to, entered) : null;
    }

    /** Returns the normal of the face across an axis that a ray runs into. */
    static Vector3d normal(int axis, Vector3dc direction) {
        return new Vector3d().setComponent(axis, -Math.copySign(1, direction.get(axis)));
    }
}

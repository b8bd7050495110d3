package org.ragnavoxel.nav;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.Units;

/** Refuses arguments by name. */
final class Checks {
    private Checks() {}

    static void within(String name, double value, double min, double max) {
        if (!(value >= min && value <= max)) {
            throw new IllegalArgumentException(
                    name + " must be from " + min + " to " + max + ", not " + value);
        }
    }

    /** Returns a copy of a point. */
    static Vector3d inWorld(String name, Vector3dc point) {
        if (!isInWorld(point.x(), point.y(), point.z())) {
            throw new IllegalArgumentException(
                    "%s lies outside the world, at (%s, %s, %s)"
                            .formatted(name, point.x(), point.y(), point.z()));
        }
        return new Vector3d(point);
    }

    static boolean isInWorld(double x, double y, double z) {
        return Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z)))
                <= Units.WORLD_LIMIT_METRES;
    }
}

package org.ragnavoxel.physics.internal;

import org.joml.Vector3dc;
import org.ragnavoxel.voxel.Units;

/** Refuses what PhysX would take without a word and then go wrong on. */
public final class Checks {
    private static final double LARGEST = 1e12;

    private Checks() {}

    public static double within(String name, double value, double min, double max) {
        if (!(value >= min && value <= max)) {
            throw new IllegalArgumentException(
                    "%s must be from %s to %s, not %s".formatted(name, min, max, value));
        }
        return value;
    }

    public static Vector3dc finite(String name, Vector3dc value) {
        if (!(value.length() <= LARGEST)) {
            throw new IllegalArgumentException(
                    "%s must be finite and at most 1e12 long, not (%s, %s, %s)"
                            .formatted(name, value.x(), value.y(), value.z()));
        }
        return value;
    }

    public static Vector3dc inWorld(String name, Vector3dc metres) {
        if (!isInWorld(metres)) {
            throw new IllegalArgumentException(
                    "%s must be within 33,000 km of zero, not (%s, %s, %s)"
                            .formatted(name, metres.x(), metres.y(), metres.z()));
        }
        return metres;
    }

    public static boolean isInWorld(Vector3dc metres) {
        return Math.abs(metres.x()) <= Units.WORLD_LIMIT_METRES
                && Math.abs(metres.y()) <= Units.WORLD_LIMIT_METRES
                && Math.abs(metres.z()) <= Units.WORLD_LIMIT_METRES;
    }
}

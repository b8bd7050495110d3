package org.ragnavoxel.voxel.internal.checks;

import org.joml.Vector3dc;
import org.ragnavoxel.voxel.Units;

/** Refuses arguments by name. Each check returns the value that it was given. */
public final class Checks {
    /** PhysX takes a longer vector without a word, and then goes wrong. */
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
        return isInWorld(metres.x(), metres.y(), metres.z());
    }

    public static boolean isInWorld(double x, double y, double z) {
        return Math.abs(x) <= Units.WORLD_LIMIT_METRES
                && Math.abs(y) <= Units.WORLD_LIMIT_METRES
                && Math.abs(z) <= Units.WORLD_LIMIT_METRES;
    }
}

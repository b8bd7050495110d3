package org.ragnavoxel.worldgen;

import org.ragnavoxel.voxel.Units;

/** The checks of a description's numbers. Each returns the number that it was given. */
final class Checks {
    private static final double LEAST = 1e-6;
    private static final double MOST = 1e9;

    private Checks() {}

    static double finite(String what, double value) {
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException(what + " must be finite, not " + value);
        }
        return value;
    }

    static double positive(String what, double value) {
        if (!(value >= LEAST && value <= MOST)) {
            throw new IllegalArgumentException(
                    what + " must be above 0, from 1e-6 to 1e9, not " + value);
        }
        return value;
    }

    static double place(double metres) {
        if (!(Math.abs(metres) <= Units.TERRAIN_LIMIT_METRES)) {
            throw new IllegalArgumentException(
                    "A place must lie within 33,500 km of zero, not at " + metres + " m");
        }
        return metres;
    }
}

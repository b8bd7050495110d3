package org.ragnavoxel.voxel.query;

import org.joml.Vector3dc;
import org.ragnavoxel.voxel.Units;

/** A direction of unit length, and how many voxels' lengths to go along it. */
record Motion(double x, double y, double z, double reach) {
    static final Motion NONE = new Motion(0, 0, 0, 0);

    /** Longer than the world's diagonal, so that an endless motion has a finite reach. */
    private static final double MAX_METRES = 4 * Units.WORLD_LIMIT_METRES;

    static Motion of(Vector3dc direction, double maxMetres) {
        if (!(maxMetres >= 0)) {
            throw new IllegalArgumentException(
                    "The distance must be 0 m or more, not " + maxMetres);
        }
        double x = direction.x();
        double y = direction.y();
        double z = direction.z();
        double squared = x * x + y * y + z * z;
        if (!(squared > 1e-200 && squared < 1e200)) {
            double largest = Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z)));
            if (largest == 0 || !Double.isFinite(largest)) {
                throw new IllegalArgumentException(
                        "The direction must be finite and not zero, but is (%s, %s, %s)"
                                .formatted(x, y, z));
            }
            x /= largest;
            y /= largest;
            z /= largest;
            squared = x * x + y * y + z * z;
        }
        double length = Math.sqrt(squared);
        double reach = Math.min(maxMetres, MAX_METRES) * Units.VOXELS_PER_METRE;
        return new Motion(x / length, y / length, z / length, reach);
    }

    double along(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    /** Converts a coordinate to voxels, which is exact, and checks that it is in the world. */
    static double inVoxels(double metres) {
        int _ = Units.voxelAt(metres);
        return metres * Units.VOXELS_PER_METRE;
    }
}

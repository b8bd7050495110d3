package org.ragnavoxel.worldgen;

import java.util.function.Consumer;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/**
 * One prop at its place, all in metres.
 *
 * @param reach how far it goes from its foot along X or Z
 * @param bareUpTo the height below which it is only a trunk
 */
record Placed(
        double x,
        double z,
        double reach,
        double bottom,
        double bareUpTo,
        double top,
        Consumer<VolumeBuilder> stamp) {
    private static final double TRUNK_METRES = 1;

    boolean isOver(double minX, double minZ, double maxX, double maxZ) {
        return x + reach >= minX && x - reach <= maxX && z + reach >= minZ && z - reach <= maxZ;
    }

    /** Returns whether it reaches the heights of a region. */
    boolean isLevelWith(Region region) {
        return region.maxY() * region.cellMetres() >= bottom
                && region.minY() * region.cellMetres() <= top;
    }

    /** Returns whether another would run into this one. What is low may stand under a crown. */
    boolean blocks(Placed other) {
        double clearance = other.reach + (other.top < bareUpTo ? TRUNK_METRES : reach);
        return (x - other.x) * (x - other.x) + (z - other.z) * (z - other.z)
                < clearance * clearance;
    }
}

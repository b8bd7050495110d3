package org.ragnavoxel.terrain;

import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/**
 * The heights between which a part of the world is worth streaming. Above lies only air; what lies
 * below is not asked for. Immutable.
 *
 * @param minMetres no surface lies lower
 * @param maxMetres nothing but air lies higher
 */
public record HeightBand(double minMetres, double maxMetres) {
    /** How far from zero a band may reach. */
    public static final double LIMIT_METRES = 16_000;

    /** Checks the order and the range. */
    public HeightBand {
        if (!(-LIMIT_METRES <= minMetres && minMetres <= maxMetres && maxMetres <= LIMIT_METRES)) {
            throw new IllegalArgumentException(
                    "A height band runs upwards within 16 km of zero, not from %s to %s m"
                            .formatted(minMetres, maxMetres));
        }
    }

    /** Returns a band that reaches so many metres further down and up. */
    public HeightBand widened(double belowMetres, double aboveMetres) {
        return new HeightBand(minMetres - belowMetres, maxMetres + aboveMetres);
    }

    /** Returns the least band that holds both. */
    public HeightBand including(HeightBand other) {
        return new HeightBand(
                Math.min(minMetres, other.minMetres), Math.max(maxMetres, other.maxMetres));
    }

    /** Returns a band that also holds what a set stamps under, in or over a region. */
    public HeightBand including(PrimitiveSet stamps, Region columns) {
        var heights = stamps.heightsOver(columns);
        return new HeightBand(
                Math.min(minMetres, heights.getMin()), Math.max(maxMetres, heights.getMax()));
    }

    /** Returns whether a region reaches into the band or touches it. */
    public boolean touches(Region region) {
        return region.minY() * region.cellMetres() <= maxMetres
                && region.maxY() * region.cellMetres() >= minMetres;
    }
}

package org.ragnavoxel.worldgen.internal.field;

import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.voxel.Units;

/**
 * Finds water that is too narrow for a height's samples to show, such as a well. Bounds only pass
 * over squares that have none, so what is found in a square does not depend on the others.
 */
final class Dips {
    /** Ground that lies less far below all four samples around it is no dip. */
    static final double LEAST_METRES = 3;

    /** The search ends at points that are a cell of this level apart. */
    private static final int FINEST_LEVEL = 3;

    /** Caves are not sampled further apart, except where their cells are wider than any dip. */
    private static final int COARSEST_LEVEL = 7;

    private final Node height;
    private final double sea;
    private final Lattice samples;
    private final Lattice lowest;

    private Dips(Node height, double sea, Lattice samples, Lattice lowest) {
        this.height = height;
        this.sea = sea;
        this.samples = samples;
        this.lowest = lowest;
    }

    /**
     * Lowers the points at the corners of each square that has a dip to its bottom.
     *
     * @param samples the height at the points of {@code lowest} and a rim around them
     */
    static void lower(Node height, double sea, Lattice samples, Lattice lowest) {
        if (samples.level > FINEST_LEVEL
                && samples.level <= COARSEST_LEVEL
                && height.range.min() < sea
                && height.steepest() * samples.spacingMetres() > LEAST_METRES) {
            new Dips(height, sea, samples, lowest)
                    .search(samples.minX, samples.minZ, samples.width - 1, samples.depth - 1);
        }
    }

    private void search(int x, int z, int across, int along) {
        double limit = Double.NEGATIVE_INFINITY;
        for (int k = z; k < z + along; k++) {
            for (int i = x; i < x + across; i++) {
                limit = Math.max(limit, samples.minOver(i, k) - LEAST_METRES);
            }
        }
        limit = Math.min(limit, sea);
        double spacing = samples.spacingMetres();
        if (bound(x * spacing, z * spacing, across * spacing, along * spacing).min() >= limit) {
            return;
        }
        if (across > along) {
            search(x, z, across / 2, along);
            search(x + across / 2, z, across - across / 2, along);
        } else if (along > 1) {
            search(x, z, across, along / 2);
            search(x, z + along / 2, across, along - along / 2);
        } else if (bound(x * spacing, z * spacing, 0, 0).width() < LEAST_METRES) {
            // A function with no limit to its slope fails that test, and would be asked everywhere.
            double bottom = bottomBelow(limit, x * spacing, z * spacing, samples.level);
            if (bottom < limit) {
                lowerCorners(x, z, (float) bottom);
            }
        }
    }

    /** Returns the lowest of a limit and the finest points in a cell of a level. */
    private double bottomBelow(double limit, double x, double z, int level) {
        if (level == FINEST_LEVEL) {
            return Math.min(limit, Points.of(new double[] {x}, new double[] {z}).values(height)[0]);
        }
        double edge = Units.cellMetres(level);
        double bottom = limit;
        if (bound(x, z, edge, edge).min() < limit) {
            for (int part = 0; part < 4; part++) {
                double partX = x + (part & 1) * edge / 2;
                double partZ = z + (part >> 1) * edge / 2;
                bottom = bottomBelow(bottom, partX, partZ, level - 1);
            }
        }
        return bottom;
    }

    private void lowerCorners(int x, int z, float bottom) {
        for (int corner = 0; corner < 4; corner++) {
            int at =
                    lowest.indexOf(
                            Math.clamp(
                                    x + (corner & 1), lowest.minX, lowest.minX + lowest.width - 1),
                            Math.clamp(
                                    z + (corner >> 1),
                                    lowest.minZ,
                                    lowest.minZ + lowest.depth - 1));
            lowest.values[at] = Math.min(lowest.values[at], bottom);
        }
    }

    private Interval bound(double x, double z, double across, double along) {
        return new Domain(new Interval(x, x + across), height.range, new Interval(z, z + along), 0)
                .bound(height);
    }
}

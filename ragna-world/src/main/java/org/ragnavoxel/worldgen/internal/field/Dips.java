package org.ragnavoxel.worldgen.internal.field;

import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.voxel.Units;

/**
 * Finds water that is too narrow for a height's samples to show, such as a well. What is found in a
 * square does not depend on which others are asked for. Thread-safe.
 */
final class Dips {
    /** Ground that lies less far below all four samples around it is no dip. */
    static final double LEAST_METRES = 3;

    /** The search ends at points that are a cell of this level apart. */
    private static final int FINEST_LEVEL = 3;

    /** Caves are not sampled further apart, except where their cells are wider than any dip. */
    private static final int COARSEST_LEVEL = 7;

    /** The search starts from aligned blocks of so many squares across. */
    private static final int BLOCK = 16;

    /**
     * Noise whose slope has no higher bound hides nothing that the rock around a cave would not
     * hold. It has no octave finer than the samples, and stays far below its bound.
     */
    private static final double STEEPEST_NOISE = 16;

    private final Node height;

    /** The terms of the height that may hide a dip. */
    private final Node sharp;

    private final double sea;

    Dips(Node height, double sea) {
        this.height = height;
        this.sea = sea;
        sharp = Sum.withoutNoise(height, STEEPEST_NOISE);
    }

    /**
     * Lowers the points at the corners of each square that has a dip to its bottom.
     *
     * @param samples the height at the points of {@code lowest} and a rim around them
     */
    void lower(Lattice samples, Lattice lowest) {
        if (samples.level > FINEST_LEVEL
                && samples.level <= COARSEST_LEVEL
                && height.range.min() < sea
                && sharp.steepest() * samples.spacingMetres() > LEAST_METRES) {
            for (int z = samples.minZ & -BLOCK; z < samples.minZ + samples.depth; z += BLOCK) {
                for (int x = samples.minX & -BLOCK; x < samples.minX + samples.width; x += BLOCK) {
                    search(samples, lowest, x, z, BLOCK);
                }
            }
        }
    }

    private void search(Lattice samples, Lattice lowest, int x, int z, int edge) {
        double limit = Double.NEGATIVE_INFINITY;
        int toX = Math.min(x + edge, samples.minX + samples.width - 1);
        int toZ = Math.min(z + edge, samples.minZ + samples.depth - 1);
        for (int k = Math.max(z, samples.minZ); k < toZ; k++) {
            for (int i = Math.max(x, samples.minX); i < toX; i++) {
                limit = Math.max(limit, samples.minOver(i, k) - LEAST_METRES);
            }
        }
        limit = Math.min(limit, sea);
        if (limit <= height.range.min()) {
            return;
        }
        double spacing = samples.spacingMetres();
        Domain block = square(x * spacing, z * spacing, edge * spacing);
        if (block.bound(sharp).width() < LEAST_METRES || block.bound(height).min() >= limit) {
            return;
        }
        if (edge > 1) {
            int half = edge / 2;
            for (int part = 0; part < 4; part++) {
                search(samples, lowest, x + (part & 1) * half, z + (part >> 1) * half, half);
            }
        } else if (square(x * spacing, z * spacing, 0).bound(height).width() < LEAST_METRES) {
            // A function with no limit to its slope fails that test, and would be asked everywhere.
            double bottom = bottomBelow(limit, x * spacing, z * spacing, samples.level);
            if (bottom < limit) {
                lowerCorners(lowest, x, z, (float) bottom);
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
        if (square(x, z, edge).bound(height).min() < limit) {
            for (int part = 0; part < 4; part++) {
                double partX = x + (part & 1) * edge / 2;
                double partZ = z + (part >> 1) * edge / 2;
                bottom = bottomBelow(bottom, partX, partZ, level - 1);
            }
        }
        return bottom;
    }

    private static void lowerCorners(Lattice lowest, int x, int z, float bottom) {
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

    private Domain square(double x, double z, double edge) {
        return new Domain(new Interval(x, x + edge), height.range, new Interval(z, z + edge), 0);
    }
}

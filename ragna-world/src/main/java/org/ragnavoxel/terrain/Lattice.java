package org.ragnavoxel.terrain;

import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;

/** Values at a rectangle of the points where the cells of one level meet. */
final class Lattice {
    final int level;
    final int minX;
    final int minZ;
    final int width;
    final int depth;

    private final double perMetre;

    /** Row by row, with X running fastest. */
    final float[] values;

    /** Makes zeros at the points from min to max, both included. */
    Lattice(int level, int minX, int minZ, int maxX, int maxZ) {
        this.level = level;
        this.minX = minX;
        this.minZ = minZ;
        perMetre = 1 / Units.cellMetres(level);
        width = maxX - minX + 1;
        depth = maxZ - minZ + 1;
        values = new float[width * depth];
    }

    /** Makes zeros around a region, at its level or a coarser one, and a margin of points more. */
    static Lattice around(Region region, int level, int margin) {
        int shift = level - region.level();
        return new Lattice(
                level,
                (region.minX() >> shift) - margin,
                (region.minZ() >> shift) - margin,
                -(-region.maxX() >> shift) + margin,
                -(-region.maxZ() >> shift) + margin);
    }

    /** Makes zeros at the same points. */
    Lattice blank() {
        return new Lattice(level, minX, minZ, minX + width - 1, minZ + depth - 1);
    }

    /** Makes zeros at the points of the next coarser level that {@link #refine} reads. */
    Lattice coarser() {
        return new Lattice(
                level + 1,
                (minX >> 1) - 1,
                (minZ >> 1) - 1,
                ((minX + width - 1) >> 1) + 2,
                ((minZ + depth - 1) >> 1) + 2);
    }

    double spacingMetres() {
        return Units.cellMetres(level);
    }

    /** Keeps the coarser lattice's values where points coincide, and runs cubics between them. */
    void refine(Lattice coarse) {
        float[] from = coarse.values;
        float[] line = new float[coarse.width];
        int stride = coarse.width;
        for (int z = 0; z < depth; z++) {
            int row = (((minZ + z) >> 1) - coarse.minZ) * stride;
            if (((minZ + z) & 1) == 0) {
                System.arraycopy(from, row, line, 0, stride);
            } else {
                for (int i = 0; i < stride; i++) {
                    int at = row + i;
                    line[i] =
                            midway(
                                    from[at - stride],
                                    from[at],
                                    from[at + stride],
                                    from[at + 2 * stride]);
                }
            }
            refineRow(line, z * width);
        }
    }

    private void refineRow(float[] line, int row) {
        int firstEven = minX & 1;
        for (int x = firstEven, i = 1 + firstEven; x < width; x += 2, i++) {
            values[row + x] = line[i];
        }
        for (int x = 1 - firstEven, i = 1; x < width; x += 2, i++) {
            values[row + x] = midway(line[i - 1], line[i], line[i + 1], line[i + 2]);
        }
    }

    private static float midway(float before, float from, float to, float after) {
        return 0.5625f * (from + to) - 0.0625f * (before + after);
    }

    /** Returns the value at a place in metres, linear between the four points around it. */
    float at(double x, double z) {

        double u = x * perMetre;
        double v = z * perMetre;
        int i = Math.min(Math.max((int) (u - minX), 0), width - 2);
        int k = Math.min(Math.max((int) (v - minZ), 0), depth - 2);
        float across = (float) (u - (minX + i));
        float along = (float) (v - (minZ + k));
        int at = k * width + i;
        float near = values[at] + (values[at + 1] - values[at]) * across;
        float far = values[at + width] + (values[at + width + 1] - values[at + width]) * across;
        return near + (far - near) * along;
    }

    /** Writes the values at the corners of one row of a region's cells, linear between points. */
    void row(Region region, int z, float[] out) {
        int shift = level - region.level();
        int run = 1 << shift;
        float step = 1f / run;
        float along = (z & (run - 1)) * step;
        int row = ((z >> shift) - minZ) * width - minX;
        for (int x = region.minX(); x < region.maxX(); ) {
            int at = row + (x >> shift);
            float left = values[at] + (values[at + width] - values[at]) * along;
            float right = values[at + 1] + (values[at + width + 1] - values[at + 1]) * along;
            float slope = (right - left) * step;
            int end = Math.min(region.maxX(), (x | (run - 1)) + 1);
            for (; x < end; x++) {
                out[x - region.minX()] = left + slope * (x & (run - 1));
            }
        }
    }

    /** Returns the mean of the four corners of a cell of the lattice's level. */
    float meanOver(int x, int z) {
        int at = (z - minZ) * width + x - minX;
        return 0.25f * (values[at] + values[at + 1] + values[at + width] + values[at + width + 1]);
    }

    /** Returns the highest of those corners. */
    float maxOver(int x, int z) {
        int at = (z - minZ) * width + x - minX;
        return Math.max(
                Math.max(values[at], values[at + 1]),
                Math.max(values[at + width], values[at + width + 1]));
    }

    float min() {
        float min = Float.POSITIVE_INFINITY;
        for (float value : values) {
            min = Math.min(min, value);
        }
        return min;
    }

    float max() {
        float max = Float.NEGATIVE_INFINITY;
        for (float value : values) {
            max = Math.max(max, value);
        }
        return max;
    }

    /** Returns the steepest rise between neighbouring points, along X or Z, for each metre. */
    float steepest() {
        float rise = 0;
        for (int at = 0; at < values.length; at++) {
            if (at % width > 0) {
                rise = Math.max(rise, Math.abs(values[at] - values[at - 1]));
            }
            if (at >= width) {
                rise = Math.max(rise, Math.abs(values[at] - values[at - width]));
            }
        }
        return rise / (float) spacingMetres();
    }
}

package org.ragnavoxel.terrain.internal;

import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;

/** Values at a rectangle of the points where the cells of one level meet. */
public final class Lattice {
    public final int level;
    public final int minX;
    public final int minZ;
    public final int width;
    public final int depth;

    private final double perMetre;

    /** Row by row, with X running fastest. */
    public final float[] values;

    /** Makes zeros at the points from min to max, both included. */
    public Lattice(int level, int minX, int minZ, int maxX, int maxZ) {
        this(level, minX, minZ, maxX - minX + 1, new float[(maxX - minX + 1) * (maxZ - minZ + 1)]);
    }

    /** Takes rows of values, which it does not copy. */
    public Lattice(int level, int minX, int minZ, int width, float[] values) {
        this.level = level;
        this.minX = minX;
        this.minZ = minZ;
        perMetre = 1 / Units.cellMetres(level);
        this.width = width;
        depth = values.length / width;
        this.values = values;
    }

    /** Makes zeros around a region, at its level or a coarser one, and a margin of points more. */
    public static Lattice around(Region region, int level, int margin) {
        int shift = level - region.level();
        return new Lattice(
                level,
                (region.minX() >> shift) - margin,
                (region.minZ() >> shift) - margin,
                -(-region.maxX() >> shift) + margin,
                -(-region.maxZ() >> shift) + margin);
    }

    /** Makes zeros at the same points. */
    public Lattice blank() {
        return new Lattice(level, minX, minZ, minX + width - 1, minZ + depth - 1);
    }

    /** Makes zeros at the points of the next coarser level that {@link #refine} reads. */
    public Lattice coarser() {
        return new Lattice(
                level + 1,
                (minX >> 1) - 1,
                (minZ >> 1) - 1,
                ((minX + width - 1) >> 1) + 2,
                ((minZ + depth - 1) >> 1) + 2);
    }

    public double spacingMetres() {
        return Units.cellMetres(level);
    }

    /** Keeps the coarser lattice's values where points coincide, and runs cubics between them. */
    public void refine(Lattice coarse) {
        // First along X, on the few rows that there are, and then whole rows at once along Z.
        // Row r of the coarser lattice is kept in rows[r & 3].
        float[][] rows = {new float[width], new float[width], new float[width], new float[width]};
        float[] between = new float[width];
        for (int z = 0, next = 0; z < depth; z++) {
            int row = ((minZ + z) >> 1) - coarse.minZ;
            boolean odd = ((minZ + z) & 1) != 0;
            for (; next <= (odd ? row + 2 : row); next++) {
                refineRow(coarse.values, next * coarse.width, rows[next & 3]);
            }
            if (odd) {
                midways(
                        rows[(row - 1) & 3],
                        rows[row & 3],
                        rows[(row + 1) & 3],
                        rows[(row + 2) & 3],
                        between);
            }
            System.arraycopy(odd ? between : rows[row & 3], 0, values, z * width, width);
        }
    }

    private void refineRow(float[] from, int first, float[] row) {
        int firstEven = minX & 1;
        for (int x = firstEven, i = first + 1 + firstEven; x < row.length; x += 2, i++) {
            row[x] = from[i];
        }
        for (int x = 1 - firstEven, i = first + 1; x < row.length; x += 2, i++) {
            row[x] = midway(from[i - 1], from[i], from[i + 1], from[i + 2]);
        }
    }

    /** With one index into every array, the compiler turns this into vector code. */
    private static void midways(
            float[] before, float[] from, float[] to, float[] after, float[] out) {
        for (int x = 0; x < out.length; x++) {
            out[x] = midway(before[x], from[x], to[x], after[x]);
        }
    }

    private static float midway(float before, float from, float to, float after) {
        return 0.5625f * (from + to) - 0.0625f * (before + after);
    }

    /** Returns the value at a place in metres, linear between the four points around it. */
    public float at(double x, double z) {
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

    /** Returns the value some of the way from the point at an index to the next along Z. */
    public float alongZ(int index, float share) {
        return values[index] + (values[index + width] - values[index]) * share;
    }

    public int indexOf(int x, int z) {
        return (z - minZ) * width + x - minX;
    }

    public float point(int x, int z) {
        return values[indexOf(x, z)];
    }

    /** Takes the values of the points that it shares with another lattice of its level. */
    public void copy(Lattice other) {
        int x = Math.max(minX, other.minX);
        int count = Math.min(minX + width, other.minX + other.width) - x;
        int endZ = Math.min(minZ + depth, other.minZ + other.depth);
        for (int z = Math.max(minZ, other.minZ); z < endZ; z++) {
            System.arraycopy(other.values, other.indexOf(x, z), values, indexOf(x, z), count);
        }
    }

    /** Returns the mean of the four corners of a cell of the lattice's level. */
    public float meanOver(int x, int z) {
        int at = indexOf(x, z);
        return 0.25f * (values[at] + values[at + 1] + values[at + width] + values[at + width + 1]);
    }

    /** Returns the highest of those corners. */
    public float maxOver(int x, int z) {
        int at = indexOf(x, z);
        return Math.max(
                Math.max(values[at], values[at + 1]),
                Math.max(values[at + width], values[at + width + 1]));
    }

    /** Returns the lowest of those corners. */
    public float minOver(int x, int z) {
        int at = indexOf(x, z);
        return Math.min(
                Math.min(values[at], values[at + 1]),
                Math.min(values[at + width], values[at + width + 1]));
    }

    public float min() {
        float min = Float.POSITIVE_INFINITY;
        for (float value : values) {
            min = Math.min(min, value);
        }
        return min;
    }

    public float max() {
        float max = Float.NEGATIVE_INFINITY;
        for (float value : values) {
            max = Math.max(max, value);
        }
        return max;
    }

    /** Returns the steepest rise between neighbouring points, along X or Z, for each metre. */
    public float steepest() {
        float rise = 0;
        for (int row = 0; row < values.length; row += width) {
            for (int at = row + 1; at < row + width; at++) {
                rise = Math.max(rise, Math.abs(values[at] - values[at - 1]));
            }
        }
        for (int at = width; at < values.length; at++) {
            rise = Math.max(rise, Math.abs(values[at] - values[at - width]));
        }
        return rise / (float) spacingMetres();
    }
}

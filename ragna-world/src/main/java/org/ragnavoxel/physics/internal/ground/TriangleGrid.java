package org.ragnavoxel.physics.internal.ground;

import org.joml.Vector3dc;

/** Finds a tile's triangles by their bounds, through a grid of 8³ bins. Immutable. */
final class TriangleGrid {
    private interface BinVisitor {
        void visit(int bin, int again);
    }

    private static final int BINS = 8;

    /** So few are looked at one by one. */
    private static final int FEW = 12;

    private final float binsPerMetre;

    /** For each triangle, the least X, Y and Z, and then the greatest. */
    private final float[] bounds;

    /** Where each bin begins in {@link #triangles}, and where the last one ends. */
    private final int[] starts;

    /** A triangle above three bits, one for each axis along which the bin before has it too. */
    private final int[] triangles;

    TriangleGrid(TriangleMesh mesh, double tileMetres) {
        binsPerMetre = (float) (BINS / tileMetres);
        bounds = new float[6 * mesh.count()];
        for (int i = 0; i < mesh.corners().length; i++) {
            int axis = i % 3;
            float a = mesh.points()[3 * mesh.corners()[i - axis] + axis];
            float b = mesh.points()[3 * mesh.corners()[i - axis + 1] + axis];
            float c = mesh.points()[3 * mesh.corners()[i - axis + 2] + axis];
            bounds[2 * i - axis] = Math.min(a, Math.min(b, c));
            bounds[2 * i - axis + 3] = Math.max(a, Math.max(b, c));
        }
        int binned = mesh.count() > FEW ? mesh.count() : 0;
        starts = new int[binned == 0 ? 1 : BINS * BINS * BINS + 1];
        for (int triangle = 0; triangle < binned; triangle++) {
            forEachBinOf(triangle, (bin, _) -> starts[bin]++);
        }
        for (int bin = 1; bin < starts.length; bin++) {
            starts[bin] += starts[bin - 1];
        }
        triangles = new int[starts[starts.length - 1]];
        for (int triangle = 0; triangle < binned; triangle++) {
            int each = triangle;
            forEachBinOf(triangle, (bin, again) -> triangles[--starts[bin]] = each << 3 | again);
        }
    }

    float least(int triangle, int axis) {
        return bounds[6 * triangle + axis];
    }

    float greatest(int triangle, int axis) {
        return bounds[6 * triangle + 3 + axis];
    }

    /** Returns how much room {@link #find} needs. */
    int mostFound() {
        return bounds.length / 6 + 1;
    }

    /**
     * Writes once each triangle whose bounds touch a box, given from the tile's corner, and returns
     * where they end. No branch depends on a triangle, so their cache misses overlap.
     */
    int find(Vector3dc min, Vector3dc max, int[] out, int from) {
        int candidates = findInBins(min, max, out, from);
        double minX = min.x();
        double minY = min.y();
        double minZ = min.z();
        double maxX = max.x();
        double maxY = max.y();
        double maxZ = max.z();
        int end = from;
        for (int i = from; i < candidates; i++) {
            int triangle = out[i];
            int at = 6 * triangle;
            long signs =
                    bits(maxX - bounds[at])
                            | bits(bounds[at + 3] - minX)
                            | bits(maxY - bounds[at + 1])
                            | bits(bounds[at + 4] - minY)
                            | bits(maxZ - bounds[at + 2])
                            | bits(bounds[at + 5] - minZ);
            out[end] = triangle;
            end += (int) (~signs >>> 63);
        }
        return end;
    }

    private int findInBins(Vector3dc min, Vector3dc max, int[] out, int from) {
        int end = from;
        if (triangles.length == 0) {
            for (int triangle = 0; 6 * triangle < bounds.length; triangle++) {
                out[end++] = triangle;
            }
            return end;
        }
        int fromX = binAt(min.x());
        int fromY = binAt(min.y());
        int fromZ = binAt(min.z());
        int toX = binAt(max.x());
        int toY = binAt(max.y());
        int toZ = binAt(max.z());
        for (int y = fromY; y <= toY; y++) {
            for (int z = fromZ; z <= toZ; z++) {
                for (int x = fromX; x <= toX; x++) {
                    // Of the bins that have a triangle, only the first counts.
                    int repeated = (x > fromX ? 1 : 0) | (y > fromY ? 2 : 0) | (z > fromZ ? 4 : 0);
                    int bin = (y * BINS + z) * BINS + x;
                    int last = starts[bin + 1];
                    for (int i = starts[bin]; i < last; i++) {
                        int entry = triangles[i];
                        out[end] = entry >> 3;
                        end += ((entry & repeated) - 1) >>> 31;
                    }
                }
            }
        }
        return end;
    }

    private static long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }

    private void forEachBinOf(int triangle, BinVisitor visitor) {
        int at = 6 * triangle;
        int fromX = binAt(bounds[at]);
        int fromY = binAt(bounds[at + 1]);
        int fromZ = binAt(bounds[at + 2]);
        int toX = binAt(bounds[at + 3]);
        int toY = binAt(bounds[at + 4]);
        int toZ = binAt(bounds[at + 5]);
        for (int y = fromY; y <= toY; y++) {
            for (int z = fromZ; z <= toZ; z++) {
                for (int x = fromX; x <= toX; x++) {
                    visitor.visit(
                            (y * BINS + z) * BINS + x,
                            (x > fromX ? 1 : 0) | (y > fromY ? 2 : 0) | (z > fromZ ? 4 : 0));
                }
            }
        }
    }

    private int binAt(double metres) {
        return Math.clamp((int) (metres * binsPerMetre), 0, BINS - 1);
    }
}

package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

/**
 * A field that is linear along each axis between the corners of a cube. Bits 0, 1 and 2 of a
 * corner's index pick the far side in X, Y and Z.
 */
final class CubeRaster {
    static final int CORNERS = 8;

    private CubeRaster() {}

    /** Works out the corners of one eighth of a cube. */
    static void cornersOfOctant(float[] values, int octant, float[] inner) {
        System.arraycopy(values, 0, inner, 0, CORNERS);
        for (int axis = 1; axis < CORNERS; axis <<= 1) {
            for (int corner = 0; corner < CORNERS; corner++) {
                if (((corner ^ octant) & axis) != 0) {
                    inner[corner] = 0.5f * (inner[corner] + inner[corner ^ axis]);
                }
            }
        }
    }

    /** Adds to a brick's mask the cells, of a cube inside it, that have a positive corner. */
    static void addPositiveCells(float[] v, int x0, int y0, int z0, int size, long[] mask) {
        float step = 1f / size;
        long below = 0;
        for (int y = 0; y <= size; y++) {
            float up = y * step;
            float nearLeft = v[0] + (v[2] - v[0]) * up;
            float nearRight = v[1] + (v[3] - v[1]) * up;
            float farLeft = v[4] + (v[6] - v[4]) * up;
            float farRight = v[5] + (v[7] - v[5]) * up;
            long layer = 0;
            int nearRow = positiveCells(nearLeft, nearRight, size);
            for (int z = 0; z < size; z++) {
                float along = (z + 1) * step;
                float left = nearLeft + (farLeft - nearLeft) * along;
                float right = nearRight + (farRight - nearRight) * along;
                int farRow = positiveCells(left, right, size);
                layer |= (long) (nearRow | farRow) << (EDGE * (z0 + z) + x0);
                nearRow = farRow;
            }
            if (y > 0) {
                mask[y0 + y - 1] |= below | layer;
            }
            below = layer;
        }
    }

    /** Returns a bit for each cell along a line on which the value is positive anywhere. */
    private static int positiveCells(float left, float right, int size) {
        int all = (1 << size) - 1;
        if ((left > 0) == (right > 0)) {
            return left > 0 ? all : 0;
        }
        float crossing = left / (left - right) * size;
        return all & (left > 0 ? ~(-1 << (int) Math.ceil(crossing)) : -1 << (int) crossing);
    }
}

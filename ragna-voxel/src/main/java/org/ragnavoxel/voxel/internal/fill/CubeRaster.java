package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

/**
 * A field that is linear along each axis between the corners of a cube. Bits 0, 1 and 2 of a
 * corner's index pick the far side in X, Y and Z.
 */
final class CubeRaster {
    static final int CORNERS = 8;

    /** A brick has a line of points along X for each of 9 by 9 places, with Z running fastest. */
    private static final int SIDE = EDGE + 1;

    /** Rounded up to whole vectors. */
    private static final int LINES = (SIDE * SIDE + 7) & -8;

    private final float[] ups = new float[LINES];
    private final float[] alongs = new float[LINES];
    private final float[] lefts = new float[LINES];
    private final float[] rights = new float[LINES];
    private final float[] cuts = new float[LINES];
    private final int[] rows = new int[LINES];

    CubeRaster() {
        for (int line = 0; line < LINES; line++) {
            int y = line / SIDE;
            ups[line] = (float) y / EDGE;
            alongs[line] = (float) (line % SIDE) / EDGE;
        }
    }

    /**
     * Does for a whole brick what {@link #addPositiveCells} does, in loops that the compiler turns
     * into vector code.
     */
    void findPositiveCells(float[] v, long[] mask) {
        blend(v[0], v[2], v[4], v[6], ups, alongs, lefts);
        blend(v[1], v[3], v[5], v[7], ups, alongs, rights);
        findCuts(lefts, rights, cuts);
        for (int line = 0; line < SIDE * SIDE; line++) {
            rows[line] = cellsPast(cuts[line], rights[line] - lefts[line], EDGE);
        }
        long below = 0;
        for (int y = 0; y < SIDE; y++) {
            long layer = 0;
            for (int z = EDGE - 1; z >= 0; z--) {
                layer = layer << EDGE | rows[y * SIDE + z];
            }
            layer |= layer >>> EDGE | (long) rows[y * SIDE + EDGE] << (Long.SIZE - EDGE);
            if (y > 0) {
                mask[y - 1] = below | layer;
            }
            below = layer;
        }
    }

    private static void blend(
            float near,
            float nearTop,
            float far,
            float farTop,
            float[] ups,
            float[] alongs,
            float[] out) {
        float nearRise = nearTop - near;
        float farRise = farTop - far;
        for (int line = 0; line < out.length; line++) {
            float from = near + nearRise * ups[line];
            out[line] = from + (far + farRise * ups[line] - from) * alongs[line];
        }
    }

    private static void findCuts(float[] lefts, float[] rights, float[] out) {
        for (int line = 0; line < out.length; line++) {
            out[line] = negativeShare(lefts[line], rights[line]);
        }
    }

    /** Works out the corners of one eighth of a cube. */
    static void cornersOfOctant(float[] values, int octant, float[] inner) {
        for (int corner = 0; corner < CORNERS; corner += 2) {
            inner[corner + (octant & 1)] = values[corner + (octant & 1)];
            inner[corner + (~octant & 1)] = 0.5f * (values[corner] + values[corner + 1]);
        }
        for (int pair = 0; pair < CORNERS / 2; pair++) {
            int low = (pair & 1) + 2 * (pair & 2);
            inner[low + (~octant & 2)] = 0.5f * (inner[low] + inner[low + 2]);
        }
        for (int low = 0; low < CORNERS / 2; low++) {
            inner[low + (~octant & 4)] = 0.5f * (inner[low] + inner[low + 4]);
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
        return cellsPast(negativeShare(left, right), right - left, size);
    }

    private static float negativeShare(float left, float right) {
        // Twice the part of the line's rise that lies below zero, out of twice the whole. With no
        // branch, since the sides are as good as random.
        float below = (Math.abs(left) - left) + (Math.abs(right) - right) + Float.MIN_NORMAL;
        float whole = 2 * (Math.abs(left) + Math.abs(right)) + Float.MIN_NORMAL;
        return below / whole;
    }

    private static int cellsPast(float negativeShare, float rise, int size) {
        int without = (int) (negativeShare * size);
        int falling = Float.floatToRawIntBits(rise) >> 31;
        int all = (1 << size) - 1;
        return (all >> without) << (without & ~falling);
    }
}

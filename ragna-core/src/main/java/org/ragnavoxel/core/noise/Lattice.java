package org.ragnavoxel.core.noise;

/** The constants that define the noise, shared by its scalar and vector forms. */
final class Lattice {
    static final double SKEW_2 = 0.36602540378443865; // (√3 − 1) / 2
    static final float UNSKEW_2 = 0.21132487f; // (3 − √3) / 6
    static final double SKEW_3 = 1.0 / 3;
    static final float UNSKEW_3 = 1f / 6;

    /** Adding this rounds a double to an integer, which is then the low bits of the sum. */
    static final double ROUNDER = 0x1.8p52;

    // A corner's hash is ((i·STEP_X + seedX) ^ (j·STEP_Y + seedY) ^ (k·STEP_Z + seedZ)) · SCRAMBLE.
    // Its top three bits are the gradient's signs (x, y, z) and the next three pick its magnitudes.
    static final int STEP_X = 0xd1b54a33;
    static final int STEP_Y = 0xabc98389;
    static final int STEP_Z = 0x8cb92ba7;
    static final int SCRAMBLE = 0x2c1b3c6d;
    static final int GRADIENT_SHIFT = 26;
    static final int MAGNITUDES = 8;

    // With unit gradients the kernels sum to at most 1/99.204 in 2D and 1/107.65 in 3D. The falloff
    // is taken as t + |t|, twice too large, and raised to the fourth power: hence the 16.
    private static final double SCALE_2 = 99.2 / 16;
    private static final double SCALE_3 = 107.6 / 16;

    /** 32 evenly spread directions as (x, y), indexed by the top six bits of a hash. */
    static final float[] GRADIENTS_2 = new float[64 * 2];

    /** 56 directions with the cube's symmetry as (x, y, z, unused), indexed likewise. */
    static final float[] GRADIENTS_3 = new float[64 * 4];

    static {
        int[][] octant = {
            {1, 4, 8}, {4, 8, 1}, {8, 1, 4}, {1, 8, 4}, {8, 4, 1}, {4, 1, 8}, {1, 1, 1}, {1, 1, 1}
        };
        for (int index = 0; index < 64; index++) {
            double angle = (index % MAGNITUDES + 0.5) * Math.PI / (2 * MAGNITUDES);
            GRADIENTS_2[2 * index] = signed(index, 0, SCALE_2 * StrictMath.cos(angle));
            GRADIENTS_2[2 * index + 1] = signed(index, 1, SCALE_2 * StrictMath.sin(angle));
            int[] d = octant[index % MAGNITUDES];
            double scale = SCALE_3 / Math.sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
            for (int axis = 0; axis < 3; axis++) {
                GRADIENTS_3[4 * index + axis] = signed(index, axis, scale * d[axis]);
            }
        }
    }

    private Lattice() {}

    private static float signed(int index, int axis, double magnitude) {
        return (float) ((index & (32 >> axis)) == 0 ? magnitude : -magnitude);
    }
}

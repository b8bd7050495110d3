package org.ragnavoxel.ecs.internal.bulk;

import java.util.Arrays;

/** The scalar twin of {@link VectorKernels}: plain loops over mirrors, which the JIT vectorises. */
final class ArrayKernels {
    private ArrayKernels() {}

    static void floats(Operation op, float[] t, float[] s, int cells, float a, float b) {
        switch (op) {
            case ADD -> {
                for (int i = 0; i < cells; i++) {
                    t[i] += s[i];
                }
            }
            case OFFSET -> {
                for (int i = 0; i < cells; i++) {
                    t[i] += a;
                }
            }
            case SCALE -> {
                for (int i = 0; i < cells; i++) {
                    t[i] *= a;
                }
            }
            case FMA -> {
                for (int i = 0; i < cells; i++) {
                    t[i] = Math.fma(s[i], a, t[i]);
                }
            }
            case FILL -> Arrays.fill(t, 0, cells, a);
            case CLAMP -> {
                for (int i = 0; i < cells; i++) {
                    t[i] = Math.min(Math.max(t[i], a), b);
                }
            }
        }
    }

    static void doubles(Operation op, double[] t, double[] s, int cells, double a, double b) {
        switch (op) {
            case ADD -> {
                for (int i = 0; i < cells; i++) {
                    t[i] += s[i];
                }
            }
            case OFFSET -> {
                for (int i = 0; i < cells; i++) {
                    t[i] += a;
                }
            }
            case SCALE -> {
                for (int i = 0; i < cells; i++) {
                    t[i] *= a;
                }
            }
            case FMA -> {
                for (int i = 0; i < cells; i++) {
                    t[i] = Math.fma(s[i], a, t[i]);
                }
            }
            case FILL -> Arrays.fill(t, 0, cells, a);
            case CLAMP -> {
                for (int i = 0; i < cells; i++) {
                    t[i] = Math.min(Math.max(t[i], a), b);
                }
            }
        }
    }
}

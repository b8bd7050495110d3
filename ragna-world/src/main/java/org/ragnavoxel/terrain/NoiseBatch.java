package org.ragnavoxel.terrain;

import org.ragnavoxel.core.noise.Simplex;

/** Gathers points, so that a noise is asked for many at once. Each thread has one. */
final class NoiseBatch {
    static final int SIZE = 256;

    private static final ThreadLocal<NoiseBatch> OF_THREAD =
            ThreadLocal.withInitial(NoiseBatch::new);

    final double[] xs = new double[SIZE];
    final double[] ys = new double[SIZE];
    final double[] zs = new double[SIZE];

    /** Where the caller wants each point's value. */
    final int[] targets = new int[SIZE];

    private final float[] values = new float[SIZE];

    private NoiseBatch() {}

    static NoiseBatch ofThread() {
        return OF_THREAD.get();
    }

    /** Returns the noise over X and Z at the first points. */
    float[] flat(Simplex noise, int count) {
        noise.fill(xs, zs, values, count);
        return values;
    }

    /** Returns the noise in space at the first points. */
    float[] solid(Simplex noise, int count) {
        noise.fill(xs, ys, zs, values, count);
        return values;
    }
}

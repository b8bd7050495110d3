package org.ragnavoxel.core.noise;

/**
 * Evaluates noise at the points times a frequency. Each method does as many leading points as fill
 * whole vectors, and returns that number.
 */
interface BatchKernels {
    int fill(Simplex noise, double frequency, double[] x, double[] y, float[] out, int count);

    int fill(
            Simplex noise,
            double frequency,
            double[] x,
            double[] y,
            double[] z,
            float[] out,
            int count);
}

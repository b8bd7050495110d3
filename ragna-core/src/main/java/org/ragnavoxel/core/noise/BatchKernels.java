package org.ragnavoxel.core.noise;

/**
 * Evaluates noise at the points times a frequency. Each method does as many leading points as fill
 * whole vectors, and returns that number.
 */
interface BatchKernels {
    /**
     * Calls the inner loops of 2D or 3D noise with no points. The JIT compiles a method after so
     * many calls, and these cost next to nothing.
     */
    void prime(Simplex noise, boolean solid);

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

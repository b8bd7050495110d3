package org.ragnavoxel.core.noise;

/**
 * A seeded function of space within [−1, 1]. It is immutable, so any thread may call.
 *
 * <p>The {@code fill} methods give the same bits as {@code at}, and are several times faster when
 * the JVM runs with {@code --add-modules jdk.incubator.vector}.
 */
public sealed interface Noise permits Simplex, FractalNoise {
    /**
     * {@return the 2D noise at a point}
     *
     * @param x the first coordinate
     * @param y the second coordinate
     */
    float at(double x, double y);

    /**
     * {@return the 3D noise at a point}
     *
     * @param x the first coordinate
     * @param y the second coordinate
     * @param z the third coordinate
     */
    float at(double x, double y, double z);

    /**
     * Sets {@code out[i] = at(x[i], y[i])}.
     *
     * @param x the first coordinates
     * @param y the second coordinates
     * @param out the results
     * @param count how many points, from the start of the arrays
     */
    void fill(double[] x, double[] y, float[] out, int count);

    /**
     * Sets {@code out[i] = at(x[i], y[i], z[i])}.
     *
     * @param x the first coordinates
     * @param y the second coordinates
     * @param z the third coordinates
     * @param out the results
     * @param count how many points, from the start of the arrays
     */
    void fill(double[] x, double[] y, double[] z, float[] out, int count);
}

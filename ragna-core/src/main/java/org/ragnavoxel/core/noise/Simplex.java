package org.ragnavoxel.core.noise;

import static org.ragnavoxel.core.noise.Lattice.GRADIENTS_2;
import static org.ragnavoxel.core.noise.Lattice.GRADIENTS_3;
import static org.ragnavoxel.core.noise.Lattice.GRADIENT_SHIFT;
import static org.ragnavoxel.core.noise.Lattice.ROUNDER;
import static org.ragnavoxel.core.noise.Lattice.SCRAMBLE;
import static org.ragnavoxel.core.noise.Lattice.SKEW_2;
import static org.ragnavoxel.core.noise.Lattice.SKEW_3;
import static org.ragnavoxel.core.noise.Lattice.STEP_X;
import static org.ragnavoxel.core.noise.Lattice.STEP_Y;
import static org.ragnavoxel.core.noise.Lattice.STEP_Z;
import static org.ragnavoxel.core.noise.Lattice.UNSKEW_2;
import static org.ragnavoxel.core.noise.Lattice.UNSKEW_3;

import java.lang.invoke.MethodHandles;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.internal.simd.VectorModule;
import org.ragnavoxel.core.internal.simd.VectorWarmUp;
import org.ragnavoxel.core.random.Hash;

/**
 * Seeded simplex noise in two and three dimensions: a smooth function within [−1, 1] whose features
 * are about one unit wide. It is immutable, so any thread may call.
 *
 * <p>One seed gives the same bits on every machine. Coordinates keep a float's precision within a
 * cell up to about 10<sup>8</sup>. A coordinate that is not finite gives NaN.
 */
public final class Simplex implements Noise {
    private static final @Nullable BatchKernels VECTOR =
            VectorModule.load(MethodHandles.lookup(), "VectorKernels", BatchKernels.class);

    /** Fewer points than this do not repay setting up the vector path. */
    private static final int MIN_VECTOR_POINTS = 16;

    /** Enough to time, and few enough that a race which is lost takes under a millisecond. */
    private static final int RACE_POINTS = 128;

    // One for each kernel, and for the process, as the compiled code is. Races take a quarter of
    // one thread's time, and begin when scalar code has taken about half as long as compiling does.
    private static final VectorWarmUp FLAT_WARM_UP =
            new VectorWarmUp(System::nanoTime, new VectorWarmUp.Terms(64, 5_000_000, 3));
    private static final VectorWarmUp SOLID_WARM_UP =
            new VectorWarmUp(System::nanoTime, new VectorWarmUp.Terms(64, 20_000_000, 3));

    // The step from a cell's first corner to its second or third along one axis, in unskewed space,
    // indexed by whether the corner advances on that axis. Tables keep the code free of branches.
    private static final float[] SECOND_2 = {UNSKEW_2, UNSKEW_2 - 1};
    private static final float[] SECOND_3 = {UNSKEW_3, UNSKEW_3 - 1};
    private static final float[] THIRD_3 = {2 * UNSKEW_3, 2 * UNSKEW_3 - 1};

    final int seedX;
    final int seedY;
    final int seedZ;

    /**
     * Makes the noise of a seed.
     *
     * @param seed any value; neighbouring seeds give unrelated noise
     */
    public Simplex(long seed) {
        seedX = Hash.of(seed, 0);
        seedY = Hash.of(seed, 1);
        seedZ = Hash.of(seed, 2);
    }

    @Override
    public float at(double x, double y) {
        double skew = (x + y) * SKEW_2;
        double u = x + skew;
        double v = y + skew;
        double cellU = (u - 0.5) + ROUNDER;
        double cellV = (v - 0.5) + ROUNDER;
        float fu = (float) (u - (cellU - ROUNDER));
        float fv = (float) (v - (cellV - ROUNDER));
        int hx = (int) Double.doubleToRawLongBits(cellU) * STEP_X + seedX;
        int hy = (int) Double.doubleToRawLongBits(cellV) * STEP_Y + seedY;

        float unskew = (fu + fv) * UNSKEW_2;
        float x0 = fu - unskew;
        float y0 = fv - unskew;
        int yFirst = less(fu, fv);
        int second = (hx + (STEP_X & ~yFirst)) ^ (hy + (STEP_Y & yFirst));
        float last = 2 * UNSKEW_2 - 1;
        return corner(hx ^ hy, x0, y0)
                + corner(second, x0 + SECOND_2[~yFirst & 1], y0 + SECOND_2[yFirst & 1])
                + corner((hx + STEP_X) ^ (hy + STEP_Y), x0 + last, y0 + last);
    }

    @Override
    public float at(double x, double y, double z) {
        double skew = (x + y + z) * SKEW_3;
        double u = x + skew;
        double v = y + skew;
        double w = z + skew;
        double cellU = (u - 0.5) + ROUNDER;
        double cellV = (v - 0.5) + ROUNDER;
        double cellW = (w - 0.5) + ROUNDER;
        return inCell(
                (int) Double.doubleToRawLongBits(cellU) * STEP_X + seedX,
                (int) Double.doubleToRawLongBits(cellV) * STEP_Y + seedY,
                (int) Double.doubleToRawLongBits(cellW) * STEP_Z + seedZ,
                (float) (u - (cellU - ROUNDER)),
                (float) (v - (cellV - ROUNDER)),
                (float) (w - (cellW - ROUNDER)));
    }

    @Override
    public void fill(double[] x, double[] y, float[] out, int count) {
        Batches.check(x, y, y, out, count);
        fillScaled(1, x, y, out, count);
    }

    @Override
    public void fill(double[] x, double[] y, double[] z, float[] out, int count) {
        Batches.check(x, y, z, out, count);
        fillScaled(1, x, y, z, out, count);
    }

    static boolean usesVectors() {
        return VECTOR != null;
    }

    /** Lets the vector path serve before it is fast, for tests. */
    static void endWarmUp() {
        FLAT_WARM_UP.end();
        SOLID_WARM_UP.end();
    }

    void fillScaled(double frequency, double[] x, double[] y, float[] out, int count) {
        BatchKernels vector = VECTOR;
        int done = 0;
        if (vector != null && count >= MIN_VECTOR_POINTS) {
            done =
                    FLAT_WARM_UP.isOver()
                            ? vector.fill(this, frequency, x, y, out, count)
                            : race(
                                    vector,
                                    false,
                                    count,
                                    to -> fillEach(frequency, x, y, out, 0, to),
                                    to -> vector.fill(this, frequency, x, y, out, to));
        }
        fillEach(frequency, x, y, out, done, count);
    }

    void fillScaled(double frequency, double[] x, double[] y, double[] z, float[] out, int count) {
        BatchKernels vector = VECTOR;
        int done = 0;
        if (vector != null && count >= MIN_VECTOR_POINTS) {
            done =
                    SOLID_WARM_UP.isOver()
                            ? vector.fill(this, frequency, x, y, z, out, count)
                            : race(
                                    vector,
                                    true,
                                    count,
                                    to -> fillEach(frequency, x, y, z, out, 0, to),
                                    to -> vector.fill(this, frequency, x, y, z, out, to));
        }
        fillEach(frequency, x, y, z, out, done, count);
    }

    /** Lets a warm-up have the first points of a batch, and returns how many are done. */
    private int race(
            BatchKernels kernels,
            boolean solid,
            int count,
            IntUnaryOperator scalar,
            IntUnaryOperator vector) {
        int first = Math.min(count, RACE_POINTS);
        return (solid ? SOLID_WARM_UP : FLAT_WARM_UP)
                .run(
                        () -> scalar.applyAsInt(first),
                        () -> {
                            kernels.prime(this, solid);
                            return vector.applyAsInt(first);
                        },
                        _ -> count);
    }

    private int fillEach(double frequency, double[] x, double[] y, float[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = at(x[i] * frequency, y[i] * frequency);
        }
        return to;
    }

    private int fillEach(
            double frequency, double[] x, double[] y, double[] z, float[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = at(x[i] * frequency, y[i] * frequency, z[i] * frequency);
        }
        return to;
    }

    private static float inCell(int hx, int hy, int hz, float fu, float fv, float fw) {
        float unskew = (fu + fv + fw) * UNSKEW_3;
        float x0 = fu - unskew;
        float y0 = fv - unskew;
        float z0 = fw - unskew;

        // The second corner advances on the largest axis, the third on all but the smallest.
        int xy = less(fu, fv);
        int xz = less(fu, fw);
        int yz = less(fv, fw);
        int i1 = ~(xy | xz);
        int j1 = xy & ~yz;
        int k1 = xz & yz;
        int i2 = ~(xy & xz);
        int j2 = xy | ~yz;
        int k2 = xz | yz;
        float last = 3 * UNSKEW_3 - 1;
        float n0 = corner(hx ^ hy ^ hz, x0, y0, z0);
        float n1 =
                corner(
                        (hx + (STEP_X & i1)) ^ (hy + (STEP_Y & j1)) ^ (hz + (STEP_Z & k1)),
                        x0 + SECOND_3[i1 & 1],
                        y0 + SECOND_3[j1 & 1],
                        z0 + SECOND_3[k1 & 1]);
        float n2 =
                corner(
                        (hx + (STEP_X & i2)) ^ (hy + (STEP_Y & j2)) ^ (hz + (STEP_Z & k2)),
                        x0 + THIRD_3[i2 & 1],
                        y0 + THIRD_3[j2 & 1],
                        z0 + THIRD_3[k2 & 1]);
        float n3 =
                corner(
                        (hx + STEP_X) ^ (hy + STEP_Y) ^ (hz + STEP_Z),
                        x0 + last,
                        y0 + last,
                        z0 + last);
        return (n0 + n3) + (n1 + n2);
    }

    /** All ones if {@code a < b}, from the sign of the difference. */
    private static int less(float a, float b) {
        return Float.floatToRawIntBits(a - b) >> 31;
    }

    private static float corner(int hash, float x, float y) {
        int g = ((hash * SCRAMBLE) >>> GRADIENT_SHIFT) * 2;
        float t = (0.5f - x * x) - y * y;
        t += Math.abs(t);
        t *= t;
        return (t * t) * (GRADIENTS_2[g] * x + GRADIENTS_2[g + 1] * y);
    }

    private static float corner(int hash, float x, float y, float z) {
        int g = ((hash * SCRAMBLE) >>> GRADIENT_SHIFT) * 4;
        float t = (0.5f - x * x) - (y * y + z * z);
        t += Math.abs(t);
        t *= t;
        return (t * t) * (GRADIENTS_3[g] * x + GRADIENTS_3[g + 1] * y + GRADIENTS_3[g + 2] * z);
    }
}

package org.ragnavoxel.core.noise;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.D2F;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.L2I;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;
import static org.ragnavoxel.core.noise.Lattice.GRADIENT_SHIFT;
import static org.ragnavoxel.core.noise.Lattice.MAGNITUDES;
import static org.ragnavoxel.core.noise.Lattice.ROUNDER;
import static org.ragnavoxel.core.noise.Lattice.SCRAMBLE;
import static org.ragnavoxel.core.noise.Lattice.SKEW_2;
import static org.ragnavoxel.core.noise.Lattice.SKEW_3;
import static org.ragnavoxel.core.noise.Lattice.STEP_X;
import static org.ragnavoxel.core.noise.Lattice.STEP_Y;
import static org.ragnavoxel.core.noise.Lattice.STEP_Z;
import static org.ragnavoxel.core.noise.Lattice.UNSKEW_2;
import static org.ragnavoxel.core.noise.Lattice.UNSKEW_3;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link Simplex} on the Vector API, operation for operation, so the bits are the same.
 *
 * <p>It works in passes over a block of points, and no method here takes or returns a vector: the
 * JIT stops inlining ordinary methods once it has seen this much code, and such a vector would then
 * be an object.
 */
final class VectorKernels implements BatchKernels {
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Float> FLOATS = DOUBLES.withLanes(float.class);
    private static final VectorSpecies<Integer> INTS = DOUBLES.withLanes(int.class);
    private static final VectorShape HALF = VectorShape.forBitSize(DOUBLES.vectorBitSize() / 2);
    private static final VectorSpecies<Float> HALF_FLOATS = VectorSpecies.of(float.class, HALF);
    private static final VectorSpecies<Integer> HALF_INTS = VectorSpecies.of(int.class, HALF);
    private static final int LANES = FLOATS.length();
    private static final int BLOCK = 128;
    private static final int SIGN = Integer.MIN_VALUE;

    // The bits of the gradients' magnitudes along one axis, repeated to fill a vector.
    private static final int[] X_2 = magnitudes(Lattice.GRADIENTS_2, 2, 0);
    private static final int[] Y_2 = magnitudes(Lattice.GRADIENTS_2, 2, 1);
    private static final int[] X_3 = magnitudes(Lattice.GRADIENTS_3, 4, 0);
    private static final int[] Y_3 = magnitudes(Lattice.GRADIENTS_3, 4, 1);
    private static final int[] Z_3 = magnitudes(Lattice.GRADIENTS_3, 4, 2);

    // The rows of a block's arrays. The floats are positions in the cell, and then a sum. The ints
    // are each axis's share of the hash, and then its rank: how many of the other axes it exceeds.
    private static final int U = 0;
    private static final int V = BLOCK;
    private static final int W = 2 * BLOCK;
    private static final int SUM = 3 * BLOCK;
    private static final int RANK = 3 * BLOCK;

    /** The one float that changes nothing when added, not even the sign of a zero. */
    private static final float NOTHING = -0f;

    VectorKernels() {
        if (2 * LANES < MAGNITUDES) {
            throw new UnsupportedOperationException("This CPU's vectors are under 128 bits wide");
        }
    }

    @Override
    public int fill(
            Simplex noise, double frequency, double[] x, double[] y, float[] out, int count) {
        int whole = count & -LANES;
        int[] cells = new int[RANK + 2 * BLOCK];
        double[] skewed = new double[2 * BLOCK];
        float[] places = new float[2 * BLOCK];
        for (int from = 0; from < whole; from += BLOCK) {
            int n = Math.min(BLOCK, whole - from);
            skew(frequency, x, y, from, n, skewed);
            split(skewed, cells, places, U, n, STEP_X, noise.seedX);
            split(skewed, cells, places, V, n, STEP_Y, noise.seedY);
            unskew2(cells, places, n);
            Arrays.fill(out, from, from + n, NOTHING);
            for (int k = 0; k < 3; k++) {
                corner2(k, cells, places, n, out, from);
            }
        }
        return whole;
    }

    @Override
    public int fill(
            Simplex noise,
            double frequency,
            double[] x,
            double[] y,
            double[] z,
            float[] out,
            int count) {
        int whole = count & -LANES;
        int[] cells = new int[RANK + 3 * BLOCK];
        double[] skewed = new double[3 * BLOCK];
        float[] places = new float[4 * BLOCK];
        for (int from = 0; from < whole; from += BLOCK) {
            int n = Math.min(BLOCK, whole - from);
            skew(frequency, x, y, z, from, n, skewed);
            split(skewed, cells, places, U, n, STEP_X, noise.seedX);
            split(skewed, cells, places, V, n, STEP_Y, noise.seedY);
            split(skewed, cells, places, W, n, STEP_Z, noise.seedZ);
            unskew3(cells, places, n);
            Arrays.fill(out, from, from + n, NOTHING);
            Arrays.fill(places, SUM, SUM + n, NOTHING);
            corner3(0, cells, places, n, out, from);
            corner3(3, cells, places, n, out, from);
            corner3(1, cells, places, n, places, SUM);
            corner3(2, cells, places, n, places, SUM);
            for (int i = 0; i < n; i += LANES) {
                var middle = FloatVector.fromArray(FLOATS, places, SUM + i);
                FloatVector.fromArray(FLOATS, out, from + i).add(middle).intoArray(out, from + i);
            }
        }
        return whole;
    }

    private static void skew(
            double frequency, double[] xs, double[] ys, int from, int n, double[] skewed) {
        for (int i = 0; i < n; i += DOUBLES.length()) {
            var x = DoubleVector.fromArray(DOUBLES, xs, from + i).mul(frequency);
            var y = DoubleVector.fromArray(DOUBLES, ys, from + i).mul(frequency);
            var skew = x.add(y).mul(SKEW_2);
            x.add(skew).intoArray(skewed, U + i);
            y.add(skew).intoArray(skewed, V + i);
        }
    }

    private static void skew(
            double frequency,
            double[] xs,
            double[] ys,
            double[] zs,
            int from,
            int n,
            double[] skewed) {
        for (int i = 0; i < n; i += DOUBLES.length()) {
            var x = DoubleVector.fromArray(DOUBLES, xs, from + i).mul(frequency);
            var y = DoubleVector.fromArray(DOUBLES, ys, from + i).mul(frequency);
            var z = DoubleVector.fromArray(DOUBLES, zs, from + i).mul(frequency);
            var skew = x.add(y).add(z).mul(SKEW_3);
            x.add(skew).intoArray(skewed, U + i);
            y.add(skew).intoArray(skewed, V + i);
            z.add(skew).intoArray(skewed, W + i);
        }
    }

    /** Splits one axis into the place within the cell, and the cell's share of the hash. */
    private static void split(
            double[] skewed, int[] cells, float[] places, int row, int n, int step, int seed) {
        for (int i = row; i < row + n; i += DOUBLES.length()) {
            var u = DoubleVector.fromArray(DOUBLES, skewed, i);
            var cell = u.sub(0.5).add(ROUNDER);
            var place = (FloatVector) u.sub(cell.sub(ROUNDER)).convertShape(D2F, HALF_FLOATS, 0);
            place.intoArray(places, i);
            var number = (IntVector) cell.reinterpretAsLongs().convertShape(L2I, HALF_INTS, 0);
            number.mul(step).add(seed).intoArray(cells, i);
        }
    }

    private static void unskew2(int[] cells, float[] places, int n) {
        for (int i = 0; i < n; i += LANES) {
            FloatVector fu = FloatVector.fromArray(FLOATS, places, U + i);
            FloatVector fv = FloatVector.fromArray(FLOATS, places, V + i);
            FloatVector unskew = fu.add(fv).mul(UNSKEW_2);
            fu.sub(unskew).intoArray(places, U + i);
            fv.sub(unskew).intoArray(places, V + i);
            IntVector xy = fu.sub(fv).reinterpretAsInts().lanewise(ASHR, 31);
            xy.add(1).intoArray(cells, RANK + U + i);
            xy.neg().intoArray(cells, RANK + V + i);
        }
    }

    private static void unskew3(int[] cells, float[] places, int n) {
        for (int i = 0; i < n; i += LANES) {
            FloatVector fu = FloatVector.fromArray(FLOATS, places, U + i);
            FloatVector fv = FloatVector.fromArray(FLOATS, places, V + i);
            FloatVector fw = FloatVector.fromArray(FLOATS, places, W + i);
            FloatVector unskew = fu.add(fv).add(fw).mul(UNSKEW_3);
            fu.sub(unskew).intoArray(places, U + i);
            fv.sub(unskew).intoArray(places, V + i);
            fw.sub(unskew).intoArray(places, W + i);
            IntVector xy = fu.sub(fv).reinterpretAsInts().lanewise(ASHR, 31);
            IntVector xz = fu.sub(fw).reinterpretAsInts().lanewise(ASHR, 31);
            IntVector yz = fv.sub(fw).reinterpretAsInts().lanewise(ASHR, 31);
            xy.add(xz).add(2).intoArray(cells, RANK + U + i);
            yz.sub(xy).add(1).intoArray(cells, RANK + V + i);
            xz.add(yz).neg().intoArray(cells, RANK + W + i);
        }
    }

    /** Adds one corner to a sum. Corner k has advanced along the k axes of the highest rank. */
    private static void corner2(int k, int[] cells, float[] places, int n, float[] sum, int from) {
        float stay = k == 0 ? NOTHING : k * UNSKEW_2;
        FloatVector stays = FloatVector.broadcast(FLOATS, stay);
        for (int i = 0; i < n; i += LANES) {
            var u = IntVector.fromArray(INTS, cells, RANK + U + i).compare(GT, 1 - k);
            var v = IntVector.fromArray(INTS, cells, RANK + V + i).compare(GT, 1 - k);
            var x =
                    FloatVector.fromArray(FLOATS, places, U + i)
                            .add(stays.blend(stay - 1, u.cast(FLOATS)));
            var y =
                    FloatVector.fromArray(FLOATS, places, V + i)
                            .add(stays.blend(stay - 1, v.cast(FLOATS)));
            var hx = IntVector.fromArray(INTS, cells, U + i).add(STEP_X, u);
            var hy = IntVector.fromArray(INTS, cells, V + i).add(STEP_Y, v);
            var hash = hx.lanewise(XOR, hy).mul(SCRAMBLE);
            var index = hash.lanewise(LSHR, GRADIENT_SHIFT);
            IntVector gx = IntVector.fromArray(INTS, X_2, 0);
            IntVector gy = IntVector.fromArray(INTS, Y_2, 0);
            if (LANES >= MAGNITUDES) {
                gx = index.selectFrom(gx);
                gy = index.selectFrom(gy);
            } else {
                gx = index.selectFrom(gx, IntVector.fromArray(INTS, X_2, LANES));
                gy = index.selectFrom(gy, IntVector.fromArray(INTS, Y_2, LANES));
            }
            gx = gx.or(hash.and(SIGN));
            gy = gy.or(hash.lanewise(LSHL, 1).and(SIGN));
            var dot = gx.reinterpretAsFloats().mul(x).add(gy.reinterpretAsFloats().mul(y));
            var t = FloatVector.broadcast(FLOATS, 0.5f).sub(x.mul(x));
            t = t.sub(y.mul(y));
            t = t.add(t.abs());
            t = t.mul(t);
            t = t.mul(t).mul(dot);
            FloatVector.fromArray(FLOATS, sum, from + i).add(t).intoArray(sum, from + i);
        }
    }

    private static void corner3(int k, int[] cells, float[] places, int n, float[] sum, int from) {
        float stay = k * UNSKEW_3;
        FloatVector stays = FloatVector.broadcast(FLOATS, stay);
        for (int i = 0; i < n; i += LANES) {
            var x = FloatVector.fromArray(FLOATS, places, U + i);
            var y = FloatVector.fromArray(FLOATS, places, V + i);
            var z = FloatVector.fromArray(FLOATS, places, W + i);
            var hx = IntVector.fromArray(INTS, cells, U + i);
            var hy = IntVector.fromArray(INTS, cells, V + i);
            var hz = IntVector.fromArray(INTS, cells, W + i);
            // The first corner has advanced on no axis and the last on all, whatever the ranks.
            if (k == 3) {
                x = x.add(stay - 1);
                y = y.add(stay - 1);
                z = z.add(stay - 1);
                hx = hx.add(STEP_X);
                hy = hy.add(STEP_Y);
                hz = hz.add(STEP_Z);
            } else if (k != 0) {
                var u = IntVector.fromArray(INTS, cells, RANK + U + i).compare(GT, 2 - k);
                var v = IntVector.fromArray(INTS, cells, RANK + V + i).compare(GT, 2 - k);
                var w = IntVector.fromArray(INTS, cells, RANK + W + i).compare(GT, 2 - k);
                x = x.add(stays.blend(stay - 1, u.cast(FLOATS)));
                y = y.add(stays.blend(stay - 1, v.cast(FLOATS)));
                z = z.add(stays.blend(stay - 1, w.cast(FLOATS)));
                hx = hx.add(STEP_X, u);
                hy = hy.add(STEP_Y, v);
                hz = hz.add(STEP_Z, w);
            }
            var hash = hx.lanewise(XOR, hy).lanewise(XOR, hz).mul(SCRAMBLE);
            var index = hash.lanewise(LSHR, GRADIENT_SHIFT);
            IntVector gx = IntVector.fromArray(INTS, X_3, 0);
            IntVector gy = IntVector.fromArray(INTS, Y_3, 0);
            IntVector gz = IntVector.fromArray(INTS, Z_3, 0);
            if (LANES >= MAGNITUDES) {
                gx = index.selectFrom(gx);
                gy = index.selectFrom(gy);
                gz = index.selectFrom(gz);
            } else {
                gx = index.selectFrom(gx, IntVector.fromArray(INTS, X_3, LANES));
                gy = index.selectFrom(gy, IntVector.fromArray(INTS, Y_3, LANES));
                gz = index.selectFrom(gz, IntVector.fromArray(INTS, Z_3, LANES));
            }
            gx = gx.or(hash.and(SIGN));
            gy = gy.or(hash.lanewise(LSHL, 1).and(SIGN));
            gz = gz.or(hash.lanewise(LSHL, 2).and(SIGN));
            var dot = gx.reinterpretAsFloats().mul(x).add(gy.reinterpretAsFloats().mul(y));
            dot = dot.add(gz.reinterpretAsFloats().mul(z));
            var t = FloatVector.broadcast(FLOATS, 0.5f).sub(x.mul(x));
            t = t.sub(y.mul(y).add(z.mul(z)));
            t = t.add(t.abs());
            t = t.mul(t);
            t = t.mul(t).mul(dot);
            FloatVector.fromArray(FLOATS, sum, from + i).add(t).intoArray(sum, from + i);
        }
    }

    private static int[] magnitudes(float[] gradients, int stride, int axis) {
        int[] bits = new int[Math.max(MAGNITUDES, LANES)];
        for (int i = 0; i < bits.length; i++) {
            bits[i] = Float.floatToRawIntBits(gradients[i % MAGNITUDES * stride + axis]);
        }
        return bits;
    }
}

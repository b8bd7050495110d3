package org.ragnavoxel.core.noise;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.D2F;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.L2I;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;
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
    private static final int BLOCK = 64;
    private static final int SIGN = Integer.MIN_VALUE;

    /** With 16 lanes, a gradient's Z with its sign fits in one vector, and its Y in two. */
    private static final boolean WIDE = LANES == 2 * MAGNITUDES;

    // The bits of the gradients' magnitudes along one axis, repeated to fill a vector.
    private static final int[] X_2 = components(Lattice.GRADIENTS_2, 2, 0, MAGNITUDES);
    private static final int[] Y_2 = components(Lattice.GRADIENTS_2, 2, 1, MAGNITUDES);
    private static final int[] X_3 = components(Lattice.GRADIENTS_3, 4, 0, MAGNITUDES);
    private static final int[] Y_3 =
            components(Lattice.GRADIENTS_3, 4, 1, WIDE ? 4 * MAGNITUDES : MAGNITUDES);
    private static final int[] Z_3 =
            components(Lattice.GRADIENTS_3, 4, 2, WIDE ? 2 * MAGNITUDES : MAGNITUDES);

    // The rows of a block's arrays, which hold each axis's cell and the place within it.
    private static final int U = 0;
    private static final int V = BLOCK;
    private static final int W = 2 * BLOCK;

    private static final class Block {
        final int[] cells = new int[3 * BLOCK];
        final float[] places = new float[3 * BLOCK];
    }

    private static final ThreadLocal<Block> BLOCKS = ThreadLocal.withInitial(Block::new);

    private static final int PRIMING_CALLS = 40;
    private static final double[] NO_POINTS = {};
    private static final int[] NO_CELLS = {};
    private static final float[] NO_VALUES = {};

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
        Block block = BLOCKS.get();
        for (int from = 0; from < whole; from += BLOCK) {
            int n = Math.min(BLOCK, whole - from);
            split(frequency, x, y, from, n, block.cells, block.places);
            corners2(noise, block.cells, block.places, n, out, from);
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
        Block block = BLOCKS.get();
        for (int from = 0; from < whole; from += BLOCK) {
            int n = Math.min(BLOCK, whole - from);
            split(frequency, x, y, z, from, n, block.cells, block.places);
            corners3(noise, block.cells, block.places, n, out, from);
        }
        return whole;
    }

    @Override
    public void prime(Simplex noise, boolean solid) {
        for (int call = 0; call < PRIMING_CALLS; call++) {
            if (solid) {
                split(1, NO_POINTS, NO_POINTS, NO_POINTS, 0, 0, NO_CELLS, NO_VALUES);
                corners3(noise, NO_CELLS, NO_VALUES, 0, NO_VALUES, 0);
            } else {
                split(1, NO_POINTS, NO_POINTS, 0, 0, NO_CELLS, NO_VALUES);
                corners2(noise, NO_CELLS, NO_VALUES, 0, NO_VALUES, 0);
            }
        }
    }

    /** Skews the points, and splits each axis into the cell and the place within it. */
    private static void split(
            double frequency,
            double[] xs,
            double[] ys,
            int from,
            int n,
            int[] cells,
            float[] places) {
        for (int i = 0; i < n; i += DOUBLES.length()) {
            var x = DoubleVector.fromArray(DOUBLES, xs, from + i).mul(frequency);
            var y = DoubleVector.fromArray(DOUBLES, ys, from + i).mul(frequency);
            var skew = x.add(y).mul(SKEW_2);
            var u = x.add(skew);
            var cellU = u.sub(0.5).add(ROUNDER);
            ((FloatVector) u.sub(cellU.sub(ROUNDER)).convertShape(D2F, HALF_FLOATS, 0))
                    .intoArray(places, U + i);
            ((IntVector) cellU.reinterpretAsLongs().convertShape(L2I, HALF_INTS, 0))
                    .intoArray(cells, U + i);
            var v = y.add(skew);
            var cellV = v.sub(0.5).add(ROUNDER);
            ((FloatVector) v.sub(cellV.sub(ROUNDER)).convertShape(D2F, HALF_FLOATS, 0))
                    .intoArray(places, V + i);
            ((IntVector) cellV.reinterpretAsLongs().convertShape(L2I, HALF_INTS, 0))
                    .intoArray(cells, V + i);
        }
    }

    private static void split(
            double frequency,
            double[] xs,
            double[] ys,
            double[] zs,
            int from,
            int n,
            int[] cells,
            float[] places) {
        for (int i = 0; i < n; i += DOUBLES.length()) {
            var x = DoubleVector.fromArray(DOUBLES, xs, from + i).mul(frequency);
            var y = DoubleVector.fromArray(DOUBLES, ys, from + i).mul(frequency);
            var z = DoubleVector.fromArray(DOUBLES, zs, from + i).mul(frequency);
            var skew = x.add(y).add(z).mul(SKEW_3);
            var u = x.add(skew);
            var cellU = u.sub(0.5).add(ROUNDER);
            ((FloatVector) u.sub(cellU.sub(ROUNDER)).convertShape(D2F, HALF_FLOATS, 0))
                    .intoArray(places, U + i);
            ((IntVector) cellU.reinterpretAsLongs().convertShape(L2I, HALF_INTS, 0))
                    .intoArray(cells, U + i);
            var v = y.add(skew);
            var cellV = v.sub(0.5).add(ROUNDER);
            ((FloatVector) v.sub(cellV.sub(ROUNDER)).convertShape(D2F, HALF_FLOATS, 0))
                    .intoArray(places, V + i);
            ((IntVector) cellV.reinterpretAsLongs().convertShape(L2I, HALF_INTS, 0))
                    .intoArray(cells, V + i);
            var w = z.add(skew);
            var cellW = w.sub(0.5).add(ROUNDER);
            ((FloatVector) w.sub(cellW.sub(ROUNDER)).convertShape(D2F, HALF_FLOATS, 0))
                    .intoArray(places, W + i);
            ((IntVector) cellW.reinterpretAsLongs().convertShape(L2I, HALF_INTS, 0))
                    .intoArray(cells, W + i);
        }
    }

    /** Sums the three corners. The middle one has advanced along the greater axis. */
    private static void corners2(
            Simplex noise, int[] cells, float[] places, int n, float[] out, int from) {
        for (int i = 0; i < n; i += LANES) {
            var fu = FloatVector.fromArray(FLOATS, places, U + i);
            var fv = FloatVector.fromArray(FLOATS, places, V + i);
            var unskew = fu.add(fv).mul(UNSKEW_2);
            var x0 = fu.sub(unskew);
            var y0 = fv.sub(unskew);
            var hx0 = IntVector.fromArray(INTS, cells, U + i).mul(STEP_X).add(noise.seedX);
            var hy0 = IntVector.fromArray(INTS, cells, V + i).mul(STEP_Y).add(noise.seedY);
            var yFirst = fu.sub(fv).reinterpretAsInts().lanewise(ASHR, 31);
            var sum = FloatVector.broadcast(FLOATS, NOTHING);
            for (int k = 0; k < 3; k++) {
                var x = x0;
                var y = y0;
                var hash = hx0.lanewise(XOR, hy0);
                if (k == 1) {
                    var v = yFirst.compare(LT, 0);
                    var u = yFirst.compare(GT, -1);
                    var stays = FloatVector.broadcast(FLOATS, UNSKEW_2);
                    x = x.add(stays.blend(UNSKEW_2 - 1, u.cast(FLOATS)));
                    y = y.add(stays.blend(UNSKEW_2 - 1, v.cast(FLOATS)));
                    hash = hx0.add(STEP_X, u).lanewise(XOR, hy0.add(STEP_Y, v));
                } else if (k == 2) {
                    x = x.add(2 * UNSKEW_2 - 1);
                    y = y.add(2 * UNSKEW_2 - 1);
                    hash = hx0.add(STEP_X).lanewise(XOR, hy0.add(STEP_Y));
                }
                hash = hash.mul(SCRAMBLE);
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
                var t = FloatVector.broadcast(FLOATS, 0.5f).sub(x.mul(x)).sub(y.mul(y));
                t = t.add(t.abs());
                t = t.mul(t);
                sum = sum.add(t.mul(t).mul(dot));
            }
            sum.intoArray(out, from + i);
        }
    }

    private static void corners3(
            Simplex noise, int[] cells, float[] places, int n, float[] out, int from) {
        if (WIDE) {
            wideCorners3(noise, cells, places, n, out, from);
        } else {
            narrowCorners3(noise, cells, places, n, out, from);
        }
    }

    /** Sums the four corners. Corner k has advanced along the k axes of the highest rank. */
    private static void narrowCorners3(
            Simplex noise, int[] cells, float[] places, int n, float[] out, int from) {
        for (int i = 0; i < n; i += LANES) {
            var fu = FloatVector.fromArray(FLOATS, places, U + i);
            var fv = FloatVector.fromArray(FLOATS, places, V + i);
            var fw = FloatVector.fromArray(FLOATS, places, W + i);
            var unskew = fu.add(fv).add(fw).mul(UNSKEW_3);
            var x0 = fu.sub(unskew);
            var y0 = fv.sub(unskew);
            var z0 = fw.sub(unskew);
            var hx0 = IntVector.fromArray(INTS, cells, U + i).mul(STEP_X).add(noise.seedX);
            var hy0 = IntVector.fromArray(INTS, cells, V + i).mul(STEP_Y).add(noise.seedY);
            var hz0 = IntVector.fromArray(INTS, cells, W + i).mul(STEP_Z).add(noise.seedZ);
            var xy = fu.sub(fv).reinterpretAsInts().lanewise(ASHR, 31);
            var xz = fu.sub(fw).reinterpretAsInts().lanewise(ASHR, 31);
            var yz = fv.sub(fw).reinterpretAsInts().lanewise(ASHR, 31);
            // How many of the other axes each exceeds: less 2, less 1, and negated.
            var rankX = xy.add(xz);
            var rankY = yz.sub(xy);
            var rankZ = xz.add(yz);
            var outer = FloatVector.broadcast(FLOATS, NOTHING);
            var inner = outer;
            for (int k = 0; k < 4; k++) {
                float stay = k * UNSKEW_3;
                var x = x0;
                var y = y0;
                var z = z0;
                var hash = hx0.lanewise(XOR, hy0).lanewise(XOR, hz0);
                if (k == 3) {
                    x = x.add(stay - 1);
                    y = y.add(stay - 1);
                    z = z.add(stay - 1);
                    hash =
                            hx0.add(STEP_X)
                                    .lanewise(XOR, hy0.add(STEP_Y))
                                    .lanewise(XOR, hz0.add(STEP_Z));
                } else if (k != 0) {
                    var u = rankX.compare(GT, -k);
                    var v = rankY.compare(GT, 1 - k);
                    var w = rankZ.compare(LT, k - 2);
                    var stays = FloatVector.broadcast(FLOATS, stay);
                    x = x.add(stays.blend(stay - 1, u.cast(FLOATS)));
                    y = y.add(stays.blend(stay - 1, v.cast(FLOATS)));
                    z = z.add(stays.blend(stay - 1, w.cast(FLOATS)));
                    hash =
                            hx0.add(STEP_X, u)
                                    .lanewise(XOR, hy0.add(STEP_Y, v))
                                    .lanewise(XOR, hz0.add(STEP_Z, w));
                }
                hash = hash.mul(SCRAMBLE);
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
                var t =
                        FloatVector.broadcast(FLOATS, 0.5f)
                                .sub(x.mul(x))
                                .sub(y.mul(y).add(z.mul(z)));
                t = t.add(t.abs());
                t = t.mul(t);
                t = t.mul(t).mul(dot);
                if (k == 0 || k == 3) {
                    outer = outer.add(t);
                } else {
                    inner = inner.add(t);
                }
            }
            outer.add(inner).intoArray(out, from + i);
        }
    }

    /** Does the same with the corners written out, which the JIT makes a sixth faster. */
    private static void wideCorners3(
            Simplex noise, int[] cells, float[] places, int n, float[] out, int from) {
        for (int i = 0; i < n; i += LANES) {
            var fu = FloatVector.fromArray(FLOATS, places, U + i);
            var fv = FloatVector.fromArray(FLOATS, places, V + i);
            var fw = FloatVector.fromArray(FLOATS, places, W + i);
            var unskew = fu.add(fv).add(fw).mul(UNSKEW_3);
            var x0 = fu.sub(unskew);
            var y0 = fv.sub(unskew);
            var z0 = fw.sub(unskew);
            var hx0 = IntVector.fromArray(INTS, cells, U + i).mul(STEP_X).add(noise.seedX);
            var hy0 = IntVector.fromArray(INTS, cells, V + i).mul(STEP_Y).add(noise.seedY);
            var hz0 = IntVector.fromArray(INTS, cells, W + i).mul(STEP_Z).add(noise.seedZ);
            var hx1 = hx0.add(STEP_X);
            var hy1 = hy0.add(STEP_Y);
            var hz1 = hz0.add(STEP_Z);
            var xy = fu.sub(fv).reinterpretAsInts().compare(LT, 0);
            var xz = fu.sub(fw).reinterpretAsInts().compare(LT, 0);
            var yz = fv.sub(fw).reinterpretAsInts().compare(LT, 0);
            var gx = IntVector.fromArray(INTS, X_3, 0);
            var gy = IntVector.fromArray(INTS, Y_3, 0);
            var gyBelow = IntVector.fromArray(INTS, Y_3, LANES);
            var gz = IntVector.fromArray(INTS, Z_3, 0);
            var half = FloatVector.broadcast(FLOATS, 0.5f);

            var x = x0;
            var y = y0;
            var z = z0;
            var hash = hx0.lanewise(XOR, hy0).lanewise(XOR, hz0).mul(SCRAMBLE);
            var index = hash.lanewise(LSHR, GRADIENT_SHIFT);
            var dot = index.selectFrom(gx).or(hash.and(SIGN)).reinterpretAsFloats().mul(x);
            dot = dot.add(index.selectFrom(gy, gyBelow).reinterpretAsFloats().mul(y));
            dot = dot.add(index.selectFrom(gz).reinterpretAsFloats().mul(z));
            var t = half.sub(x.mul(x)).sub(y.mul(y).add(z.mul(z)));
            t = t.add(t.abs());
            t = t.mul(t);
            var n0 = t.mul(t).mul(dot);

            // Each mask has the lanes that advance on an axis, or those that stay.
            var u = xy.or(xz);
            var v = xy.andNot(yz);
            var w = xz.and(yz);
            var stays = FloatVector.broadcast(FLOATS, UNSKEW_3);
            var moves = FloatVector.broadcast(FLOATS, UNSKEW_3 - 1);
            x = x0.add(moves.blend(stays, u.cast(FLOATS)));
            y = y0.add(stays.blend(moves, v.cast(FLOATS)));
            z = z0.add(stays.blend(moves, w.cast(FLOATS)));
            hash = hx1.blend(hx0, u).lanewise(XOR, hy0.blend(hy1, v));
            hash = hash.lanewise(XOR, hz0.blend(hz1, w)).mul(SCRAMBLE);
            index = hash.lanewise(LSHR, GRADIENT_SHIFT);
            dot = index.selectFrom(gx).or(hash.and(SIGN)).reinterpretAsFloats().mul(x);
            dot = dot.add(index.selectFrom(gy, gyBelow).reinterpretAsFloats().mul(y));
            dot = dot.add(index.selectFrom(gz).reinterpretAsFloats().mul(z));
            t = half.sub(x.mul(x)).sub(y.mul(y).add(z.mul(z)));
            t = t.add(t.abs());
            t = t.mul(t);
            var n1 = t.mul(t).mul(dot);

            u = xy.and(xz);
            v = yz.andNot(xy);
            w = xz.or(yz);
            stays = FloatVector.broadcast(FLOATS, 2 * UNSKEW_3);
            moves = FloatVector.broadcast(FLOATS, 2 * UNSKEW_3 - 1);
            x = x0.add(moves.blend(stays, u.cast(FLOATS)));
            y = y0.add(moves.blend(stays, v.cast(FLOATS)));
            z = z0.add(stays.blend(moves, w.cast(FLOATS)));
            hash = hx1.blend(hx0, u).lanewise(XOR, hy1.blend(hy0, v));
            hash = hash.lanewise(XOR, hz0.blend(hz1, w)).mul(SCRAMBLE);
            index = hash.lanewise(LSHR, GRADIENT_SHIFT);
            dot = index.selectFrom(gx).or(hash.and(SIGN)).reinterpretAsFloats().mul(x);
            dot = dot.add(index.selectFrom(gy, gyBelow).reinterpretAsFloats().mul(y));
            dot = dot.add(index.selectFrom(gz).reinterpretAsFloats().mul(z));
            t = half.sub(x.mul(x)).sub(y.mul(y).add(z.mul(z)));
            t = t.add(t.abs());
            t = t.mul(t);
            var n2 = t.mul(t).mul(dot);

            x = x0.add(3 * UNSKEW_3 - 1);
            y = y0.add(3 * UNSKEW_3 - 1);
            z = z0.add(3 * UNSKEW_3 - 1);
            hash = hx1.lanewise(XOR, hy1).lanewise(XOR, hz1).mul(SCRAMBLE);
            index = hash.lanewise(LSHR, GRADIENT_SHIFT);
            dot = index.selectFrom(gx).or(hash.and(SIGN)).reinterpretAsFloats().mul(x);
            dot = dot.add(index.selectFrom(gy, gyBelow).reinterpretAsFloats().mul(y));
            dot = dot.add(index.selectFrom(gz).reinterpretAsFloats().mul(z));
            t = half.sub(x.mul(x)).sub(y.mul(y).add(z.mul(z)));
            t = t.add(t.abs());
            t = t.mul(t);
            var n3 = t.mul(t).mul(dot);

            n0.add(n3).add(n1.add(n2)).intoArray(out, from + i);
        }
    }

    /** Returns one axis of the first so many gradients, repeated to fill two vectors. */
    private static int[] components(float[] gradients, int stride, int axis, int count) {
        int[] bits = new int[Math.max(count, 2 * LANES)];
        for (int i = 0; i < bits.length; i++) {
            bits[i] = Float.floatToRawIntBits(gradients[i % count * stride + axis]);
        }
        return bits;
    }
}

package org.ragnavoxel.worldgen.internal.field;

import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A batch of places in metres at which fields are computed, with the values found so far. A field's
 * value at a place never depends on the others in the batch. For one thread.
 */
public abstract class Points {
    final int count;

    /** Where its arrays come from, unless they are new. */
    final @Nullable ArrayPool pool;

    private final IdentityHashMap<Node, float[]> known = new IdentityHashMap<>();
    private final double[] @Nullable [] axes = new double[3][];
    private final double[] @Nullable [] scratch = new double[3][];

    Points(int count, @Nullable ArrayPool pool) {
        this.count = count;
        this.pool = pool;
    }

    /** Returns places anywhere, at a height of 0. */
    public static Points of(double[] x, double[] z) {
        return of(x, new double[x.length], z);
    }

    /** Returns places anywhere. */
    public static Points of(double[] x, double[] y, double[] z) {
        return of(x, y, z, null);
    }

    static Points of(double[] x, double[] y, double[] z, @Nullable ArrayPool pool) {
        return new Points(x.length, pool) {
            @Override
            double[] makeAxis(int axis) {
                return axis == 0 ? x : axis == 1 ? y : z;
            }
        };
    }

    /** Returns a field's value at each place, in an array that nobody may change. */
    public final float[] values(Node node) {
        float[] values = known.get(node);
        if (values == null) {
            values = node.inputs == 0 ? flatValues(node) : node.compute(this);
            known.put(node, values);
        }
        return values;
    }

    /** Returns these places raised to the ground, whose slopes are asked for only if needed. */
    public final Points onGround(float[] heights, Supplier<float[]> slopes) {
        Points below = this;
        return new Points(count, pool) {
            @Override
            double[] makeAxis(int axis) {
                if (axis != 1) {
                    return below.axis(axis);
                }
                double[] y = newDoubles();
                for (int i = 0; i < y.length; i++) {
                    y[i] = heights[i];
                }
                return y;
            }

            @Override
            float[] floats(int axis) {
                return axis == 1 ? heights : super.floats(axis);
            }

            @Override
            float[] slopes() {
                return slopes.get();
            }

            @Override
            float[] flatValues(Node node) {
                return below.values(node);
            }
        };
    }

    /** Returns an array with a place for each point, which the caller must fill. */
    final float[] newFloats() {
        return pool == null ? new float[count] : pool.floats(count);
    }

    final double[] newDoubles() {
        return pool == null ? new double[count] : pool.doubles(count);
    }

    /** Returns the coordinates along X, Y or Z, as axis 0, 1 or 2. */
    final double[] axis(int axis) {
        double[] values = axes[axis];
        if (values == null) {
            values = makeAxis(axis);
            axes[axis] = values;
        }
        return values;
    }

    /**
     * Returns those coordinates times a factor plus a shift, in an array that the next call reuses.
     */
    final double[] scaled(int axis, double factor, double shift) {
        double[] out = scratch[axis];
        if (out == null) {
            out = newDoubles();
            scratch[axis] = out;
        }
        double[] from = axis(axis);
        for (int i = 0; i < out.length; i++) {
            out[i] = from[i] * factor + shift;
        }
        return out;
    }

    float[] floats(int axis) {
        double[] from = axis(axis);
        float[] out = newFloats();
        for (int i = 0; i < out.length; i++) {
            out[i] = (float) from[i];
        }
        return out;
    }

    float[] slopes() {
        throw new IllegalArgumentException(
                "TerrainField.slope() has a value only on a world's ground, in the masks of covers and scatters");
    }

    /** Computes a field that depends on X and Z alone. */
    float[] flatValues(Node node) {
        return node.compute(this);
    }

    abstract double[] makeAxis(int axis);
}

package org.ragnavoxel.worldgen.internal.field;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.voxel.Units;

/**
 * A batch of places in metres at which fields are computed, with the values found so far. A field's
 * value at a place never depends on the others in the batch. For one thread.
 */
public abstract class Points {
    final int count;

    private final IdentityHashMap<Node, float[]> known = new IdentityHashMap<>();
    private final double[] @Nullable [] axes = new double[3][];
    private final double[] @Nullable [] scratch = new double[3][];

    private Points(int count) {
        this.count = count;
    }

    /** Returns places anywhere, at a height of 0. */
    public static Points of(double[] x, double[] z) {
        return of(x, new double[x.length], z);
    }

    /** Returns places anywhere. */
    public static Points of(double[] x, double[] y, double[] z) {
        return new Points(x.length) {
            @Override
            double[] makeAxis(int axis) {
                return axis == 0 ? x : axis == 1 ? y : z;
            }
        };
    }

    /** Returns a field's value at each place, in an array that nobody may change. */
    public final float[] values(Node node) {
        Points flat = flat();
        if (flat != null && node.inputs == 0) {
            return lifted(node, flat);
        }
        float[] values = known.get(node);
        if (values == null) {
            values = node.compute(this);
            known.put(node, values);
        }
        return values;
    }

    /** Returns these places raised to the ground, whose slopes are asked for only if needed. */
    public final Points onGround(float[] heights, Supplier<float[]> slopes) {
        Points below = this;
        return new Points(count) {
            @Override
            double[] makeAxis(int axis) {
                if (axis != 1) {
                    return below.axis(axis);
                }
                double[] y = new double[count];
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
            Points flat() {
                return below;
            }
        };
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

    /** Returns those coordinates times a factor, in an array that the next call reuses. */
    final double[] scaled(int axis, double factor) {
        double[] out = scratch[axis];
        if (out == null) {
            out = new double[count];
            scratch[axis] = out;
        }
        double[] from = axis(axis);
        for (int i = 0; i < out.length; i++) {
            out[i] = from[i] * factor;
        }
        return out;
    }

    float[] floats(int axis) {
        double[] from = axis(axis);
        float[] out = new float[count];
        for (int i = 0; i < out.length; i++) {
            out[i] = (float) from[i];
        }
        return out;
    }

    float[] slopes() {
        throw new IllegalArgumentException(
                "TerrainField.slope() has a value only on a world's ground, in the masks of covers and scatters, and not inside a warp");
    }

    /** Returns the places whose X and Z these repeat, if there are such. */
    @Nullable Points flat() {
        return null;
    }

    abstract double[] makeAxis(int axis);

    private float[] lifted(Node node, Points flat) {
        float[] layer = flat.values(node);
        return flat.count == count
                ? layer
                : known.computeIfAbsent(
                        node,
                        _ -> {
                            float[] all = new float[count];
                            for (int at = 0; at < count; at += layer.length) {
                                System.arraycopy(layer, 0, all, at, layer.length);
                            }
                            return all;
                        });
    }

    /** A rectangle of the points where the cells of a level meet, with X running fastest. */
    public static final class Plane extends Points {
        private final int level;
        private final int minX;
        private final int minZ;
        private final int width;
        private final int depth;
        private @Nullable Plane coarser;

        /** Takes the points from min to max, both included. */
        public Plane(int level, int minX, int minZ, int maxX, int maxZ) {
            super((maxX - minX + 1) * (maxZ - minZ + 1));
            this.level = level;
            this.minX = minX;
            this.minZ = minZ;
            width = maxX - minX + 1;
            depth = maxZ - minZ + 1;
        }

        /** Returns these points at each height from min to max cells, both included. */
        public Points stacked(int minY, int maxY) {
            Plane plane = this;
            return new Points(count * (maxY - minY + 1)) {
                @Override
                double[] makeAxis(int axis) {
                    double[] all = new double[count];
                    for (int y = minY, at = 0; y <= maxY; y++, at += plane.count) {
                        if (axis == 1) {
                            Arrays.fill(all, at, at + plane.count, y * Units.cellMetres(level));
                        } else {
                            System.arraycopy(plane.axis(axis), 0, all, at, plane.count);
                        }
                    }
                    return all;
                }

                @Override
                Points flat() {
                    return plane;
                }
            };
        }

        /** Returns the points of the next level that {@link #refined} reads. */
        Plane coarser() {
            if (coarser == null) {
                coarser =
                        new Plane(
                                level + 1,
                                (minX >> 1) - 1,
                                (minZ >> 1) - 1,
                                ((minX + width - 1) >> 1) + 2,
                                ((minZ + depth - 1) >> 1) + 2);
            }
            return coarser;
        }

        /** Interpolates values that were computed at the {@link #coarser} points. */
        float[] refined(float[] coarse) {
            Lattice fine = holding(new float[count]);
            fine.refine(coarser().holding(coarse));
            return fine.values;
        }

        /** Returns these points and one more on each side. */
        public Plane withRim() {
            return new Plane(level, minX - 1, minZ - 1, minX + width, minZ + depth);
        }

        /** Returns the values at these points, of those {@linkplain #withRim with a rim}. */
        public float[] withoutRim(float[] around) {
            float[] out = new float[count];
            for (int z = 0; z < depth; z++) {
                System.arraycopy(around, (z + 1) * (width + 2) + 1, out, z * width, width);
            }
            return out;
        }

        /** Returns the steepness at these points, from values {@linkplain #withRim with a rim}. */
        public float[] gradients(float[] around, double factor) {
            float perRise = (float) (0.5 * factor / Units.cellMetres(level));
            float[] out = new float[count];
            for (int z = 0, row = width + 2; z < depth; z++) {
                for (int x = 0, at = (z + 1) * row + 1; x < width; x++, at++) {
                    float alongX = around[at + 1] - around[at - 1];
                    float alongZ = around[at + row] - around[at - row];
                    out[z * width + x] =
                            (float) Math.sqrt(alongX * alongX + alongZ * alongZ) * perRise;
                }
            }
            return out;
        }

        private Lattice holding(float[] values) {
            return new Lattice(level, minX, minZ, width, values);
        }

        @Override
        double[] makeAxis(int axis) {
            double spacing = Units.cellMetres(level);
            double[] all = new double[count];
            if (axis == 0) {
                for (int x = 0; x < width; x++) {
                    all[x] = (minX + x) * spacing;
                }
                for (int at = width; at < count; at += width) {
                    System.arraycopy(all, 0, all, at, width);
                }
            } else if (axis == 2) {
                for (int z = 0; z < depth; z++) {
                    Arrays.fill(all, z * width, (z + 1) * width, (minZ + z) * spacing);
                }
            }
            return all;
        }
    }
}

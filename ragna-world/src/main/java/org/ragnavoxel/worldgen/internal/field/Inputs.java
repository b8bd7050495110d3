package org.ragnavoxel.worldgen.internal.field;

import java.util.Arrays;
import java.util.List;
import org.ragnavoxel.voxel.DensityFunction;

/** The simple leaves of a field: constants, coordinates, distances and a game's own functions. */
public final class Inputs {
    /** Beyond every cell of the coarsest level that touches the world. */
    private static final double FAR_METRES = 1e8;

    private static final double NO_DETAIL = Double.POSITIVE_INFINITY;
    private static final Smoothness LINEAR = new Smoothness(1, 0, 0, 0);

    public static final Node X = new Coordinate(0);
    public static final Node Y = new Coordinate(1);
    public static final Node Z = new Coordinate(2);

    public static final Node SLOPE =
            new Node(new Interval(0, 1e5), Smoothness.creased(0.25), Node.USES_SLOPE, NO_DETAIL) {
                @Override
                List<?> parameters() {
                    return List.of("slope");
                }

                @Override
                float[] compute(Points points) {
                    return points.slopes();
                }

                @Override
                Interval bound(Domain domain) {
                    return range;
                }
            };

    private Inputs() {}

    public static Node constant(double value) {
        return new Node(new Interval(value, value), Smoothness.CONSTANT, 0, NO_DETAIL) {
            @Override
            List<?> parameters() {
                return List.of("constant", value);
            }

            @Override
            float[] compute(Points points) {
                float[] out = points.newFloats();
                Arrays.fill(out, (float) value);
                return out;
            }

            @Override
            Interval bound(Domain domain) {
                return range;
            }
        };
    }

    /** Returns the level distance from a place. */
    public static Node distance(double x, double z) {
        return new Node(new Interval(0, 4 * FAR_METRES), Smoothness.creased(1), 0, NO_DETAIL) {
            @Override
            List<?> parameters() {
                return List.of("distance", x, z);
            }

            @Override
            float[] compute(Points points) {
                double[] xs = points.axis(0);
                double[] zs = points.axis(2);
                float[] out = points.newFloats();
                for (int i = 0; i < out.length; i++) {
                    out[i] = (float) length(xs[i] - x, zs[i] - z);
                }
                return out;
            }

            @Override
            Interval bound(Domain domain) {
                Interval across = domain.x.plus(new Interval(-x, -x)).abs();
                Interval along = domain.z.plus(new Interval(-z, -z)).abs();
                return new Interval(
                        length(across.min(), along.min()), length(across.max(), along.max()));
            }
        };
    }

    /**
     * Returns a game's function, which must keep within a range.
     *
     * @param solid whether it reads Y
     */
    public static Node function(
            DensityFunction function,
            boolean solid,
            Interval limits,
            double maxSlope,
            double detail) {
        return new Node(limits, Smoothness.creased(maxSlope), solid ? Node.USES_Y : 0, detail) {
            @Override
            List<?> parameters() {
                return List.of("function");
            }

            @Override
            float[] compute(Points points) {
                double[] x = points.axis(0);
                double[] y = points.axis(1);
                double[] z = points.axis(2);
                float[] out = points.newFloats();
                for (int i = 0; i < out.length; i++) {
                    out[i] = (float) checked(x[i], y[i], z[i]);
                }
                return out;
            }

            @Override
            Interval bound(Domain domain) {
                double change = Smoothness.product(maxSlope, domain.radius(solid));
                if (change >= range.width()) {
                    return range;
                }
                double centre = checked(domain.x.middle(), domain.y.middle(), domain.z.middle());
                return new Interval(centre - change, centre + change);
            }

            private double checked(double x, double y, double z) {
                double value = function.densityAt(x, y, z);
                double rounding = 1e-6 * range.reach();
                if (!(value >= range.min() - rounding && value <= range.max() + rounding)) {
                    throw new IllegalArgumentException(
                            "A field's function must stay from %s to %s, but at x = %s m,%s z = %s m it is %s"
                                    .formatted(
                                            range.min(),
                                            range.max(),
                                            x,
                                            solid ? " y = " + y + " m," : "",
                                            z,
                                            value));
                }
                return value;
            }
        };
    }

    private static double length(double x, double z) {
        return Math.sqrt(x * x + z * z);
    }

    private static final class Coordinate extends Node {
        private final int axis;

        Coordinate(int axis) {
            super(new Interval(-FAR_METRES, FAR_METRES), LINEAR, axis == 1 ? USES_Y : 0, NO_DETAIL);
            this.axis = axis;
        }

        @Override
        List<?> parameters() {
            return List.of("coordinate", axis);
        }

        @Override
        float[] compute(Points points) {
            return points.floats(axis);
        }

        @Override
        Interval bound(Domain domain) {
            return axis == 0 ? domain.x : axis == 1 ? domain.y : domain.z;
        }
    }
}

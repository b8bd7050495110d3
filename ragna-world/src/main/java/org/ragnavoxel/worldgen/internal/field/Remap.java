package org.ragnavoxel.worldgen.internal.field;

import java.util.Arrays;
import java.util.List;

/** A function of one field's value: its size, a threshold, or a curve. */
public final class Remap extends Node {
    private interface Function {
        void apply(float[] values, float[] out);

        Interval over(Interval values);

        /** Returns the steepest slope. */
        double slope();

        List<?> parameters();
    }

    private static final Function ABS =
            new Function() {
                @Override
                public void apply(float[] values, float[] out) {
                    for (int i = 0; i < out.length; i++) {
                        out[i] = Math.abs(values[i]);
                    }
                }

                @Override
                public Interval over(Interval values) {
                    return values.abs();
                }

                @Override
                public double slope() {
                    return 1;
                }

                @Override
                public List<?> parameters() {
                    return List.of("abs");
                }
            };

    private final Node input;
    private final Function function;

    private Remap(Node input, Function function) {
        super(
                function.over(input.range),
                Smoothness.creased(Smoothness.product(input.smoothness.first(), function.slope())),
                List.of(input));
        this.input = input;
        this.function = function;
    }

    public static Node abs(Node field) {
        return new Remap(field, ABS);
    }

    /** Returns 1 where a field is above a value, and 0 elsewhere. */
    public static Node step(Node field, double edge) {
        return new Remap(field, new Step((float) edge));
    }

    /** Returns 0 where a field is at {@code from}, 1 at {@code to}, and an S between them. */
    public static Node smoothStep(Node field, double from, double to) {
        return new Remap(field, new SmoothStep((float) from, (float) (1 / (to - from))));
    }

    /** Returns a smooth curve through points, whose inputs rise, that never overshoots them. */
    public static Node curve(Node field, double[] inputs, double[] outputs) {
        return new Remap(field, new Curve(inputs, outputs));
    }

    @Override
    List<?> parameters() {
        return function.parameters();
    }

    @Override
    float[] compute(Points points) {
        float[] out = points.newFloats();
        function.apply(points.values(input), out);
        return out;
    }

    @Override
    Interval bound(Domain domain) {
        return function.over(domain.bound(input));
    }

    /**
     * The crease of an absolute value points down, so it never lifts the field over its samples.
     */
    @Override
    double sag(double spacing, boolean below) {
        double general = super.sag(spacing, below);
        return function.equals(ABS) && !below
                ? Math.min(general, input.plainSag(spacing))
                : general;
    }

    @Override
    Node plan(Planner planner, double tolerance) {
        double allowed =
                function instanceof Step
                        ? planner.toleranceAtEdge(input)
                        : tolerance / function.slope();
        return new Remap(planner.plan(input, allowed), function);
    }

    private record Step(float edge) implements Function {
        @Override
        public void apply(float[] values, float[] out) {
            for (int i = 0; i < out.length; i++) {
                // The sign bit of the difference picks the bits of 1, with no branch.
                int above = Float.floatToRawIntBits(edge - values[i] + 0f) >> 31;
                out[i] = Float.intBitsToFloat(above & 0x3F800000);
            }
        }

        @Override
        public Interval over(Interval values) {
            return new Interval(values.min() > edge ? 1 : 0, values.max() > edge ? 1 : 0);
        }

        @Override
        public double slope() {
            return Double.POSITIVE_INFINITY;
        }

        @Override
        public List<?> parameters() {
            return List.of("step", edge);
        }
    }

    private record SmoothStep(float from, float perUnit) implements Function {
        @Override
        public void apply(float[] values, float[] out) {
            for (int i = 0; i < out.length; i++) {
                out[i] = at(values[i]);
            }
        }

        private float at(float value) {
            float t = Math.min(Math.max((value - from) * perUnit, 0f), 1f);
            return t * t * (3 - 2 * t);
        }

        @Override
        public Interval over(Interval values) {
            return Interval.between(at((float) values.min()), at((float) values.max()));
        }

        @Override
        public double slope() {
            return 1.5 * Math.abs(perUnit);
        }

        @Override
        public List<?> parameters() {
            return List.of("smooth step", from, perUnit);
        }
    }

    /** A monotone cubic between each two points, level beyond the ends. */
    private static final class Curve implements Function {
        private final double[] inputs;
        private final double[] outputs;
        private final double[] tangents;
        private final double steepest;

        Curve(double[] inputs, double[] outputs) {
            this.inputs = inputs;
            this.outputs = outputs;
            int last = inputs.length - 1;
            tangents = new double[inputs.length];
            tangents[0] = secant(0);
            tangents[last] = secant(last - 1);
            double most = Math.abs(tangents[0]);
            for (int i = 1; i < last; i++) {
                double before = secant(i - 1);
                double after = secant(i);
                // The harmonic mean is under twice the lesser, so no piece turns back.
                tangents[i] = before * after > 0 ? 2 * before * after / (before + after) : 0;
                most = Math.max(most, Math.abs(after));
            }
            steepest = 2 * most;
        }

        private double secant(int piece) {
            return (outputs[piece + 1] - outputs[piece]) / (inputs[piece + 1] - inputs[piece]);
        }

        private double at(double value) {
            int last = inputs.length - 1;
            if (value <= inputs[0] || value >= inputs[last]) {
                return outputs[value <= inputs[0] ? 0 : last];
            }
            int found = Arrays.binarySearch(inputs, value);
            int i = found < 0 ? -found - 2 : found;
            double length = inputs[i + 1] - inputs[i];
            double t = (value - inputs[i]) / length;
            double rise = outputs[i + 1] - outputs[i];
            double early = tangents[i] * length - rise;
            double late = rise - tangents[i + 1] * length;
            return outputs[i] + t * (rise + (1 - t) * (early + t * (late - early)));
        }

        @Override
        public void apply(float[] values, float[] out) {
            for (int i = 0; i < out.length; i++) {
                out[i] = (float) at(values[i]);
            }
        }

        @Override
        public Interval over(Interval values) {
            Interval all = Interval.between(at(values.min()), at(values.max()));
            for (int i = 0; i < inputs.length; i++) {
                if (inputs[i] > values.min() && inputs[i] < values.max()) {
                    all = all.including(new Interval(outputs[i], outputs[i]));
                }
            }
            return all;
        }

        @Override
        public double slope() {
            return steepest;
        }

        @Override
        public List<?> parameters() {
            return List.of(
                    "curve",
                    Arrays.stream(inputs).boxed().toList(),
                    Arrays.stream(outputs).boxed().toList());
        }
    }
}

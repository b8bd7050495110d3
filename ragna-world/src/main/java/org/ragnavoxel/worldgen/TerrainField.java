package org.ragnavoxel.worldgen;

import java.util.List;
import java.util.Objects;
import org.ragnavoxel.core.noise.FractalNoise;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.DensityFunction;
import org.ragnavoxel.voxel.HeightFunction;
import org.ragnavoxel.worldgen.internal.field.Combinations;
import org.ragnavoxel.worldgen.internal.field.Inputs;
import org.ragnavoxel.worldgen.internal.field.Interval;
import org.ragnavoxel.worldgen.internal.field.Node;
import org.ragnavoxel.worldgen.internal.field.Octave;
import org.ragnavoxel.worldgen.internal.field.Points;
import org.ragnavoxel.worldgen.internal.field.Remap;
import org.ragnavoxel.worldgen.internal.field.SampleGrid;
import org.ragnavoxel.worldgen.internal.field.Sum;
import org.ragnavoxel.worldgen.internal.field.Warp;

/**
 * A number at every place, composed like a formula: {@code noise(seed, 200, 6).times(15)} is hills
 * of up to 15 m. Places and lengths are in metres. Immutable, and safe to share between threads.
 *
 * <p>A field serves as a <em>height</em> over X and Z, as a <em>density</em> that is positive
 * inside a shape, or as a <em>mask</em> that is 1 where something applies and 0 where it does not.
 * It gives the same bits on every machine. One that is used in several places of a formula is
 * computed once.
 */
public final class TerrainField {
    /** The values of a {@linkplain #grid grid}. Many threads read them at once. */
    @FunctionalInterface
    public interface Samples {
        /** Returns one sample, the same each time. Columns run along X, and rows along Z. */
        float at(int column, int row);
    }

    private static final int MAX_OCTAVES = 24;
    private static final int MAX_GRID_SIDE = 65_537;
    private static final double FUNCTION_DETAIL_METRES = 1.5;
    private static final double[] UNSCALED = {1, 1, 1};

    final Node node;

    TerrainField(Node node) {
        this.node = node.requireShallow();
    }

    /** Returns the same value everywhere. */
    public static TerrainField constant(double value) {
        return new TerrainField(Inputs.constant(Checks.finite("A constant", value)));
    }

    /** Returns one octave of simplex noise over X and Z, from −1 to 1. */
    public static TerrainField noise(long seed, double wavelengthMetres) {
        return noise(seed, wavelengthMetres, 1);
    }

    /**
     * Returns fractal noise over X and Z, from −1 to 1. Each octave is half as long and half as
     * high as the one before, as in a {@link FractalNoise} of the same seed.
     */
    public static TerrainField noise(long seed, double wavelengthMetres, int octaves) {
        return noise(seed, wavelengthMetres, octaves, 0.5);
    }

    /**
     * Returns fractal noise in which each octave is {@code gain} times as high as the one before.
     */
    public static TerrainField noise(long seed, double wavelengthMetres, int octaves, double gain) {
        return fractal(seed, wavelengthMetres, octaves, gain, false);
    }

    /** Returns fractal noise over all three axes, from −1 to 1. */
    public static TerrainField noise3d(long seed, double wavelengthMetres, int octaves) {
        return fractal(seed, wavelengthMetres, octaves, 0.5, true);
    }

    /**
     * Returns mountains from 0 to 1, with sharp crests. Each octave is carried by those before it,
     * so valleys stay smooth and summits get jagged.
     */
    public static TerrainField ridges(long seed, double wavelengthMetres, int octaves) {
        requireOctaves(wavelengthMetres, octaves);
        TerrainField sum = constant(0);
        TerrainField carrier = constant(1);
        for (int i = 0; i < octaves; i++) {
            double wavelength = wavelengthMetres / StrictMath.pow(2.1, i);
            TerrainField ridge = noise(Hash.mix(seed) + i, wavelength).abs().times(-1).plus(1);
            TerrainField crest = ridge.times(ridge);
            sum = sum.plus(crest.times(carrier).times(StrictMath.pow(0.5, i)));
            carrier = i < 2 ? carrier.times(ridge) : carrier;
        }
        return sum.times(1 / (2 - StrictMath.pow(0.5, octaves - 1)));
    }

    /**
     * Returns a density that is positive in winding tunnels, for {@linkplain
     * WorldBuilder#caves(TerrainField, double) caves}. They are wider than they are high, and their
     * width varies.
     *
     * @param spacingMetres about how far apart they are
     */
    public static TerrainField tunnels(long seed, double spacingMetres, double radiusMetres) {
        double wavelength = 2 * Checks.positive("The spacing of tunnels", spacingMetres);
        double radius = Checks.positive("The radius of tunnels", radiusMetres);
        // Two noises are both zero along lines.
        TerrainField first =
                noise3d(Hash.mix(seed), wavelength, 1).scaled(1, 0.7).moved(0.3 * wavelength, 0);
        TerrainField second =
                noise3d(Hash.mix(seed) + 1, wavelength, 1)
                        .scaled(1, 0.7)
                        .moved(0, 0.4 * wavelength);
        double edge = 2.2 * radius / wavelength;
        TerrainField apart = first.times(first).plus(second.times(second)).times(1 / (edge * edge));
        TerrainField rough = noise3d(Hash.mix(seed) + 2, 3 * radius, 1).times(0.4);
        return rough.plus(1).minus(apart).times(radius / 2);
    }

    /** Returns the X of each place. */
    public static TerrainField x() {
        return new TerrainField(Inputs.X);
    }

    /**
     * Returns the Y of each place. In the mask of a cover or a scatter it is the ground's height.
     */
    public static TerrainField y() {
        return new TerrainField(Inputs.Y);
    }

    /** Returns the Z of each place. */
    public static TerrainField z() {
        return new TerrainField(Inputs.Z);
    }

    /**
     * Returns how many metres the ground rises in one, measured over 2 m; 1 is 45°. It serves only
     * in the masks of covers and scatters.
     */
    public static TerrainField slope() {
        return new TerrainField(Inputs.SLOPE);
    }

    /** Returns the level distance from a place, for islands, craters and building sites. */
    public static TerrainField distanceTo(double x, double z) {
        return new TerrainField(Inputs.distance(Checks.place(x), Checks.place(z)));
    }

    /**
     * Returns a function of yours over X and Z, which must stay from {@code min} to {@code max}.
     * Many workers call it at once, for every column, and it must give the same each time.
     */
    public static TerrainField of(HeightFunction function, double min, double max) {
        return of(function, min, max, Double.POSITIVE_INFINITY);
    }

    /**
     * Returns a function of yours whose steepness is known, so that less is generated around it.
     *
     * @param maxSlope the most that it changes over a metre. Too low a value leaves holes.
     */
    public static TerrainField of(
            HeightFunction function, double min, double max, double maxSlope) {
        Objects.requireNonNull(function, "function");
        return function((x, _, z) -> function.heightAt(x, z), false, min, max, maxSlope);
    }

    /**
     * Returns a function of yours over all three axes. As a density it is sampled 25 cm apart, or
     * closer beside finer noise.
     *
     * @param maxSlope the most that it changes over a metre; 1 for a signed distance
     */
    public static TerrainField of(
            DensityFunction function, double min, double max, double maxSlope) {
        return function(Objects.requireNonNull(function, "function"), true, min, max, maxSlope);
    }

    /**
     * Returns a grid of samples such as a heightmap, with smooth cubics between them. The first
     * lies at the origin, and the values at the edges go on for ever. The samples are read once
     * now, and are not copied.
     */
    public static TerrainField grid(int columns, int rows, double spacingMetres, Samples samples) {
        if (Math.min(columns, rows) < 1 || Math.max(columns, rows) > MAX_GRID_SIDE) {
            throw new IllegalArgumentException(
                    "A grid has 1 to 65,537 columns and rows, not %d by %d"
                            .formatted(columns, rows));
        }
        Checks.positive("A grid's spacing", spacingMetres);
        return new TerrainField(SampleGrid.of(samples::at, columns, rows, spacingMetres));
    }

    /** Returns the sum of the two. */
    public TerrainField plus(TerrainField other) {
        return new TerrainField(new Sum.Builder().add(node, 1).add(other.node, 1).build());
    }

    /** Returns this field raised by a value. */
    public TerrainField plus(double value) {
        return plus(constant(value));
    }

    /** Returns the difference of the two. {@code height.minus(y())} is the density of a height. */
    public TerrainField minus(TerrainField other) {
        return plus(other.times(-1));
    }

    /** Returns this field lowered by a value. */
    public TerrainField minus(double value) {
        return plus(-value);
    }

    /** Returns the product of the two. For masks it means "and". */
    public TerrainField times(TerrainField other) {
        return new TerrainField(Combinations.product(node, other.node));
    }

    /** Returns this field times a factor. */
    public TerrainField times(double factor) {
        return times(constant(factor));
    }

    /** Returns the lesser of the two. For densities it is what both shapes hold. */
    public TerrainField min(TerrainField other) {
        return new TerrainField(Combinations.min(node, other.node));
    }

    /** Returns this field, but no more than a value. */
    public TerrainField min(double value) {
        return min(constant(value));
    }

    /** Returns the greater of the two. For densities it is the union, and for masks "or". */
    public TerrainField max(TerrainField other) {
        return new TerrainField(Combinations.max(node, other.node));
    }

    /** Returns this field, but no less than a value. */
    public TerrainField max(double value) {
        return max(constant(value));
    }

    /** Returns the distance from zero. */
    public TerrainField abs() {
        return new TerrainField(Remap.abs(node));
    }

    /**
     * Reshapes the values by a smooth curve that never overshoots its points, and is level beyond
     * the ends. {@code curve(-1, -20, 0, 2, 1, 90)} takes −1 to −20, 0 to 2 and 1 to 90.
     *
     * @param points two or more pairs of an input and an output, with rising inputs
     */
    public TerrainField curve(double... points) {
        if (points.length < 4 || points.length % 2 != 0) {
            throw new IllegalArgumentException(
                    "A curve needs two or more pairs of an input and an output, not %d numbers"
                            .formatted(points.length));
        }
        double[] inputs = new double[points.length / 2];
        double[] outputs = new double[inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = Checks.finite("A curve's input", points[2 * i]);
            outputs[i] = Checks.finite("A curve's output", points[2 * i + 1]);
            if (i > 0 && inputs[i] <= inputs[i - 1]) {
                throw new IllegalArgumentException(
                        "A curve's inputs must rise, but %s follows %s"
                                .formatted(inputs[i], inputs[i - 1]));
            }
        }
        return new TerrainField(Remap.curve(node, inputs, outputs));
    }

    /**
     * Returns a soft mask: 0 where this field is at {@code from} or beyond, 1 at {@code to} or
     * beyond, and an S between them. Either may be the greater.
     */
    public TerrainField smoothStep(double from, double to) {
        if (!(Math.abs(Checks.finite("A step's start", from) - Checks.finite("A step's end", to))
                > 1e-9)) {
            throw new IllegalArgumentException(
                    "A smooth step needs two different values, not %s and %s; for a hard edge use above"
                            .formatted(from, to));
        }
        return new TerrainField(Remap.smoothStep(node, from, to));
    }

    /** Returns a hard mask: 1 where this field is above a value, and 0 elsewhere. */
    public TerrainField above(double value) {
        return new TerrainField(Remap.step(node, Checks.finite("A threshold", value)));
    }

    /** Returns a hard mask: 1 where this field is below a value, and 0 elsewhere. */
    public TerrainField below(double value) {
        return times(-1).above(-value);
    }

    /**
     * Returns this field where a mask is 0 or less, the other where it is 1 or more, and a mix
     * between.
     */
    public TerrainField blend(TerrainField other, TerrainField mask) {
        return new TerrainField(Combinations.blend(node, other.node, mask.node));
    }

    /** Bends the field sideways by a noise of up to some metres, which makes its lines wind. */
    public TerrainField warped(long seed, double wavelengthMetres, double metres) {
        return warped(
                noise(Hash.mix(~seed), wavelengthMetres, 2).times(metres),
                noise(Hash.mix(~seed) + 1, wavelengthMetres, 2).times(metres));
    }

    /** Returns the field as read at each place plus two offsets. This is domain warping. */
    public TerrainField warped(TerrainField alongX, TerrainField alongZ) {
        return warped(alongX, constant(0), alongZ);
    }

    /** Returns the field as read at each place plus three offsets. */
    public TerrainField warped(TerrainField alongX, TerrainField alongY, TerrainField alongZ) {
        return warp(UNSCALED, List.of(alongX.node, alongY.node, alongZ.node));
    }

    /** Returns the field moved, so that what was at the origin lies at a place. */
    public TerrainField moved(double x, double z) {
        return warped(constant(-Checks.place(x)), constant(-Checks.place(z)));
    }

    /** Returns the field with its features so many times as wide and as tall. Its values stay. */
    public TerrainField scaled(double across, double up) {
        double level = 1 / Checks.positive("A scale", across);
        Node none = Inputs.constant(0);
        return warp(
                new double[] {level, 1 / Checks.positive("A scale", up), level},
                List.of(none, none, none));
    }

    /** Returns the value at a place, at a height of 0. */
    public double at(double x, double z) {
        return at(x, 0, z);
    }

    /** Returns the value at a place. */
    public double at(double x, double y, double z) {
        return Points.of(
                        new double[] {Checks.place(x)},
                        new double[] {Checks.place(y)},
                        new double[] {Checks.place(z)})
                .values(node)[0];
    }

    /** Returns a value that the field never falls below. It need not reach it. */
    public double lowest() {
        return node.range().min();
    }

    /** Returns a value that the field never rises above. It need not reach it. */
    public double highest() {
        return node.range().max();
    }

    @Override
    public String toString() {
        return "TerrainField[%s, from %s to %s]"
                .formatted(node.usesY() ? "3D" : "2D", (float) lowest(), (float) highest());
    }

    /** Returns this field, and throws if it reads anything but X and Z. */
    TerrainField requireFlat(String use) {
        if (node.usesY() || node.usesSlope()) {
            throw new IllegalArgumentException(
                    use + " depends on X and Z alone, so it cannot use y(), slope() or 3D noise");
        }
        return this;
    }

    /** Returns this field, and throws if it reads the slope. */
    TerrainField requireNoSlope(String use) {
        if (node.usesSlope()) {
            throw new IllegalArgumentException(use + " cannot use slope()");
        }
        return this;
    }

    private TerrainField warp(double[] factors, List<Node> offsets) {
        requireNoSlope("A field that is warped, moved or scaled");
        return new TerrainField(Warp.of(node, factors, offsets));
    }

    private static TerrainField fractal(
            long seed, double wavelength, int octaves, double gain, boolean solid) {
        requireOctaves(wavelength, octaves);
        Checks.positive("A noise's gain", gain);
        double total = 0;
        for (int i = 0; i < octaves; i++) {
            total += StrictMath.pow(gain, i);
        }
        var sum = new Sum.Builder();
        for (int i = 0; i < octaves; i++) {
            sum.add(
                    new Octave(Hash.mix(seed) + i, (1 << i) / wavelength, solid),
                    StrictMath.pow(gain, i) / total);
        }
        return new TerrainField(sum.build());
    }

    private static void requireOctaves(double wavelength, int octaves) {
        Checks.positive("A noise's wavelength", wavelength);
        if (octaves < 1 || octaves > MAX_OCTAVES) {
            throw new IllegalArgumentException("A noise has 1 to 24 octaves, not " + octaves);
        }
    }

    private static TerrainField function(
            DensityFunction function, boolean solid, double min, double max, double maxSlope) {
        if (!(min <= max && maxSlope > 0)) {
            throw new IllegalArgumentException(
                    "A function needs a min no greater than its max and a maxSlope above 0, not %s, %s and %s"
                            .formatted(min, max, maxSlope));
        }
        return new TerrainField(
                Inputs.function(
                        function, solid, new Interval(min, max), maxSlope, FUNCTION_DETAIL_METRES));
    }
}

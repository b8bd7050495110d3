package org.ragnavoxel.worldgen.internal.field;

/**
 * The most that a field's first four derivatives reach along any line, in metres. One is infinite
 * where the field, or a derivative before it, may jump.
 */
record Smoothness(double first, double second, double third, double fourth) {
    static final Smoothness CONSTANT = new Smoothness(0, 0, 0, 0);

    /** How far repeated cubics miss, for each fourth derivative and fourth power of the spacing. */
    private static final double CUBIC_ERROR = 0.06;

    /** Returns that of a field with creases, of which only the steepest slope is known. */
    static Smoothness creased(double slope) {
        double any = slope == 0 ? 0 : Double.POSITIVE_INFINITY;
        return new Smoothness(slope, any, any, any);
    }

    Smoothness plus(Smoothness other) {
        return new Smoothness(
                first + other.first,
                second + other.second,
                third + other.third,
                fourth + other.fourth);
    }

    Smoothness times(double factor) {
        return new Smoothness(
                product(first, factor),
                product(second, factor),
                product(third, factor),
                product(fourth, factor));
    }

    /** Applies Leibniz's rule, given how far from zero each of the two fields gets. */
    Smoothness times(double reach, Smoothness other, double otherReach) {
        var mixed =
                new Smoothness(
                        0,
                        2 * product(first, other.first),
                        3 * (product(second, other.first) + product(first, other.second)),
                        4 * (product(third, other.first) + product(first, other.third))
                                + 6 * product(second, other.second));
        return times(otherReach).plus(other.times(reach)).plus(mixed);
    }

    /** Applies the chain rule, for this field read at places that another gives. */
    Smoothness after(Smoothness inner) {
        double rate = inner.first;
        double square = rate * rate;
        return new Smoothness(
                product(first, rate),
                product(second, square) + product(first, inner.second),
                product(third, square * rate)
                        + 3 * product(second, product(rate, inner.second))
                        + product(first, inner.third),
                product(fourth, square * square)
                        + 6 * product(third, product(square, inner.second))
                        + product(
                                second,
                                3 * inner.second * inner.second + 4 * product(rate, inner.third))
                        + product(first, inner.fourth));
    }

    /** Returns how far cubics between samples so far apart may miss the field. */
    double interpolationError(double spacing) {
        double square = spacing * spacing;
        return Math.min(1.5 * first * spacing, CUBIC_ERROR * fourth * square * square);
    }

    /** Multiplies so that zero wins over infinity. */
    static double product(double a, double b) {
        return a == 0 || b == 0 ? 0 : a * b;
    }
}

package org.ragnavoxel.worldgen.internal.field;

/** The values from a least to a greatest, both included. */
public record Interval(double min, double max) {
    /** More than the rounding of a few float operations, as a share of a value. */
    private static final double ROUNDING = 2e-6;

    /** Returns the values between two, in either order. */
    public static Interval between(double a, double b) {
        return new Interval(Math.min(a, b), Math.max(a, b));
    }

    public double middle() {
        return 0.5 * (min + max);
    }

    public double width() {
        return max - min;
    }

    /** Returns the greatest distance from zero. */
    public double reach() {
        return Math.max(-min, max);
    }

    public Interval plus(Interval other) {
        return new Interval(min + other.min, max + other.max);
    }

    public Interval times(double factor) {
        return between(min * factor, max * factor);
    }

    public Interval times(Interval other) {
        return times(other.min).including(times(other.max));
    }

    public Interval abs() {
        return new Interval(Math.max(0, Math.max(min, -max)), reach());
    }

    public Interval including(Interval other) {
        return new Interval(Math.min(min, other.min), Math.max(max, other.max));
    }

    /** Returns the part that lies in another interval, or that one's nearest end. */
    public Interval within(Interval other) {
        return new Interval(
                Math.clamp(min, other.min, other.max), Math.clamp(max, other.min, other.max));
    }

    public Interval widened(double margin) {
        return new Interval(min - margin, max + margin);
    }

    /** Takes in what these values may become when they are computed in floats. */
    Interval rounded() {
        return new Interval(min - ROUNDING * Math.abs(min), max + ROUNDING * Math.abs(max));
    }
}

package org.ragnavoxel.voxel.internal.shape;

/** A changeable stretch of the X axis, with both ends included. It is empty if they are crossed. */
public final class Span {
    public double min;
    public double max;

    public void clear() {
        set(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
    }

    public void set(double from, double to) {
        min = from;
        max = to;
    }

    /** Grows to hold another stretch. */
    void include(double from, double to) {
        min = from < min ? from : min;
        max = to > max ? to : max;
    }

    /** Shrinks to what it shares with another stretch. */
    public void restrict(double from, double to) {
        min = from > min ? from : min;
        max = to < max ? to : max;
    }
}

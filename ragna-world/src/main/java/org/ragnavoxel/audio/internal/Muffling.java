package org.ragnavoxel.audio.internal;

/** How much of a voice the terrain keeps from the listener, from 0 to 1. */
final class Muffling {
    private static final double GLIDE_SECONDS = 0.06;

    /**
     * Infinite until it is first measured, and again whenever the voice has been out of hearing.
     */
    double age = Double.POSITIVE_INFINITY;

    private double target;
    private double amount;

    void measured(double value) {
        target = value;
        amount = Double.isFinite(age) ? amount : value;
        age = 0;
    }

    void pass(double seconds) {
        age += seconds;
        amount += (target - amount) * -Math.expm1(-seconds / GLIDE_SECONDS);
    }

    void clear() {
        age = Double.POSITIVE_INFINITY;
        target = amount = 0;
    }

    /** Down to -20 dB, for all of the voice and again for the low-pass filter. */
    float gain() {
        return (float) Math.pow(10, -amount);
    }
}

package org.ragnavoxel.engine;

/** Turns the lengths of frames into a number of fixed steps and a remainder. */
final class FixedSteps {
    /** In steps. Three thirds of a step must make one, though their sum may round to less. */
    private static final double ROUNDING = 1e-6;

    private final double stepSeconds;
    private final int maxSteps;
    private double remainder;

    FixedSteps(double stepSeconds, int maxSteps) {
        this.stepSeconds = stepSeconds;
        this.maxSteps = maxSteps;
    }

    /** Adds a frame's time and returns how many steps are due. Those past the cap are dropped. */
    int advance(double seconds) {
        double steps = remainder + seconds / stepSeconds;
        double due = Math.floor(steps + ROUNDING);
        remainder = steps > due ? steps - due : 0;
        return (int) Math.min(due, maxSteps);
    }

    /** Returns the share of a step that has passed since the last one, from 0 to below 1. */
    double remainder() {
        return remainder;
    }
}

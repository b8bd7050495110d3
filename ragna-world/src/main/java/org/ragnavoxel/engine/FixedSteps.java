package org.ragnavoxel.engine;

/**
 * Turns the lengths of frames into fixed steps and a remainder. In real time it postpones the steps
 * that would hold a frame up.
 */
final class FixedSteps {
    /** In steps. Three thirds of a step must make one, though their sum may round to less. */
    private static final double ROUNDING = 1e-6;

    /** In steps. Frames under this length can catch up by taking one step each. */
    private static final double SHORT_FRAME = 0.75;

    private final double stepSeconds;
    private final int maxSteps;
    private double remainder;
    private int owed;
    private int leftInFrame;
    private long dropped;
    private boolean realTime;
    private boolean lastWasSlow;

    FixedSteps(double stepSeconds, int maxSteps) {
        this.stepSeconds = stepSeconds;
        this.maxSteps = maxSteps;
    }

    /**
     * Adds a frame's time, and lets it take all steps that are due. Those past the cap are dropped.
     */
    void beginFrame(double seconds) {
        double steps = remainder + seconds / stepSeconds;
        double due = Math.floor(steps + ROUNDING);
        remainder = steps > due ? steps - due : 0;
        dropped += (long) Math.max(owed + due - maxSteps, 0);
        owed = (int) Math.min(owed + due, maxSteps);
        leftInFrame = seconds > 0 ? owed : 0;
        realTime = false;
    }

    /** Counts the steps of some time that no frame has been given. */
    void skip(double seconds) {
        dropped += Math.round(seconds / stepSeconds);
    }

    /**
     * Lets the frame leave steps to later ones.
     *
     * @param busy whether the first would have to wait for work on other threads
     */
    void keepToRealTime(double frameSeconds, boolean busy) {
        realTime = true;
        if (frameSeconds < SHORT_FRAME * stepSeconds) {
            leftInFrame = Math.min(leftInFrame, busy ? 0 : 1);
        }
    }

    /** Begins the next step of the frame, and returns whether there is one. */
    boolean beginStep() {
        if (leftInFrame == 0) {
            return false;
        }
        owed--;
        // Steps that take longer than they last can never catch up.
        leftInFrame = realTime && lastWasSlow ? 0 : leftInFrame - 1;
        return true;
    }

    void endStep(double wallSeconds) {
        lastWasSlow = wallSeconds > stepSeconds;
    }

    boolean isLastStep() {
        return leftInFrame == 0;
    }

    long dropped() {
        return dropped;
    }

    /** Returns the share of a step that has passed since the last one, from 0 to below 1. */
    double remainder() {
        return owed > leftInFrame ? Math.nextDown(1.0) : remainder;
    }
}

package org.ragnavoxel.engine;

/**
 * The clocks of the frame under way, or else of the last, and a resource of every engine. The
 * engine's thread may read it, and so may systems on workers.
 */
public final class FrameTime {
    final FixedSteps fixedSteps;
    private final Runnable checkThread;
    private double seconds;
    private double wallSeconds;
    private double elapsedSeconds;
    private boolean paused;
    private boolean drawn;
    private long steps;

    FrameTime(EngineSettings settings, Runnable checkThread) {
        fixedSteps = new FixedSteps(settings.fixedStepSeconds(), settings.maxCatchUpSteps());
        this.checkThread = checkThread;
    }

    void beginFrame(double length, double wallLength, boolean isPaused, boolean isDrawn) {
        seconds = length;
        wallSeconds = wallLength;
        paused = isPaused;
        drawn = isDrawn;
        elapsedSeconds += worldSeconds();
        fixedSteps.beginFrame(worldSeconds());
    }

    /** Begins the next fixed step of the frame, and returns whether there is one. */
    boolean beginStep() {
        if (!fixedSteps.beginStep()) {
            return false;
        }
        steps++;
        return true;
    }

    /** Returns the length of the frame. */
    public double seconds() {
        checkThread.run();
        return seconds;
    }

    /**
     * Returns the time that really passed from the start of the last frame to that of this one,
     * however long, or 0 in the first. {@link #seconds} is capped after a stall, and a caller may
     * choose it.
     */
    public double wallSeconds() {
        checkThread.run();
        return wallSeconds;
    }

    /** Returns how much of the world's time passes in the frame: its length, or 0 in a pause. */
    public double worldSeconds() {
        return isPaused() ? 0 : seconds;
    }

    /** Returns the world's time from the start to the end of the frame. */
    public double elapsedSeconds() {
        checkThread.run();
        return elapsedSeconds;
    }

    /** Returns how many fixed steps have begun, so 1 within the first. */
    public long steps() {
        checkThread.run();
        return steps;
    }

    /** Returns how many fixed steps have been dropped, because too many were due at once. */
    public long droppedSteps() {
        checkThread.run();
        return fixedSteps.dropped();
    }

    /** Returns whether this frame takes no further fixed step. */
    public boolean isLastStep() {
        checkThread.run();
        return fixedSteps.isLastStep();
    }

    /** Returns how far the frame lies past its last fixed step, in steps from 0 to below 1. */
    public double interpolation() {
        checkThread.run();
        return fixedSteps.remainder();
    }

    /** Returns whether the engine was paused when the frame began. */
    public boolean isPaused() {
        checkThread.run();
        return paused;
    }

    /** Returns whether the frame has the phases {@code EXTRACTION} and {@code DRAWING}. */
    public boolean isDrawn() {
        checkThread.run();
        return drawn;
    }
}

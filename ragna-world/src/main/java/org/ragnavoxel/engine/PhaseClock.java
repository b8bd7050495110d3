package org.ragnavoxel.engine;

import java.util.Arrays;

/** Shares the wall clock's time out among the phases of a frame. */
@SuppressWarnings("EnumOrdinal") // The tables are never stored.
final class PhaseClock {
    private static final int PHASES = Phase.values().length;

    /** The nanoseconds of each phase, and then those of the game's hook in each. */
    private final long[] running = new long[2 * PHASES];

    private final long[] last = new long[2 * PHASES];
    private long frameStart;
    private long lapStart;
    private boolean started;

    /** Returns the seconds since the last frame began, or 0 for the first. */
    double beginFrame() {
        System.arraycopy(running, 0, last, 0, last.length);
        Arrays.fill(running, 0);
        lapStart = System.nanoTime();
        double seconds = started ? (lapStart - frameStart) * 1e-9 : 0;
        started = true;
        frameStart = lapStart;
        return seconds;
    }

    /** Gives a phase the time since the last lap, and returns its nanoseconds. */
    long lap(Phase phase) {
        long before = lapStart;
        lapStart = System.nanoTime();
        running[phase.ordinal()] += lapStart - before;
        return lapStart - before;
    }

    void lapHook(Phase phase) {
        running[PHASES + phase.ordinal()] += lap(phase);
    }

    double lastMs(Phase phase) {
        return last[phase.ordinal()] * 1e-6;
    }

    double hookMs(Phase phase) {
        return last[PHASES + phase.ordinal()] * 1e-6;
    }
}

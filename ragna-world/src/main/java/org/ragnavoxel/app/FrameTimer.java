package org.ragnavoxel.app;

import java.util.concurrent.locks.LockSupport;

/** The wall clock as the loop sees it. Tests override the two calls that touch real time. */
class FrameTimer {
    /** A longer gap is a breakpoint or a suspended machine, not time that the game should play. */
    private static final double LONGEST_FRAME_SECONDS = 0.25;

    private static final long IDLE_NANOS = 1_000_000_000 / 60;

    private long last;

    /** Forgets the time that has passed so far. */
    final void reset() {
        last = nanoTime();
    }

    /** Returns the seconds since the last lap or reset. */
    final double lap() {
        long before = last;
        reset();
        return Math.min((last - before) * 1e-9, LONGEST_FRAME_SECONDS);
    }

    /** Stands in for the display's pacing while there is nothing to draw to. */
    final void idle() {
        pause(IDLE_NANOS - (nanoTime() - last));
    }

    long nanoTime() {
        return System.nanoTime();
    }

    void pause(long nanos) {
        LockSupport.parkNanos(nanos);
    }
}

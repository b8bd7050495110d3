package org.ragnavoxel.engine;

import java.util.concurrent.locks.LockSupport;

/**
 * Paces a loop that has no display to one frame for each fixed step. Deadlines are absolute, so
 * oversleeping does not add up. A late loop catches up with frames in quick succession and not with
 * several steps in one, so a server that is too slow still reads and sends after each step. Tests
 * override the two calls that touch real time.
 */
class TickPacer implements FramePacer {
    /** A longer step takes several frames, so that a stop is noticed soon. */
    private static final double LONGEST_TICK_SECONDS = 0.25;

    private final double tickSeconds;
    private final long maxTicks;
    private long start;
    private long ticks;
    private long skipped;

    TickPacer(EngineSettings settings) {
        int ticksPerStep = (int) Math.ceil(settings.fixedStepSeconds() / LONGEST_TICK_SECONDS);
        tickSeconds = settings.fixedStepSeconds() / ticksPerStep;
        maxTicks = (long) ticksPerStep * settings.maxCatchUpSteps();
    }

    @Override
    public final double awaitFrame() {
        // An interrupted thread would not sleep at all.
        boolean interrupted = false;
        long due = (long) Math.ceil((ticks + 1) * tickSeconds * 1e9);
        long now = nanoTime() - start;
        while (now < due) {
            interrupted |= Thread.interrupted();
            pause(due - now);
            now = nanoTime() - start;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        long owed = (long) (now * 1e-9 / tickSeconds) - ticks;
        skipped = Math.max(owed - maxTicks, 0);
        ticks += skipped + 1;
        return tickSeconds;
    }

    @Override
    public final double skippedSeconds() {
        return skipped * tickSeconds;
    }

    @Override
    public final void reset() {
        start = nanoTime();
        ticks = 0;
    }

    long nanoTime() {
        return System.nanoTime();
    }

    void pause(long nanos) {
        LockSupport.parkNanos(nanos);
    }
}

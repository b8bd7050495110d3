package org.ragnavoxel.work.internal;

import java.util.function.LongSupplier;

/** Times the updates of something that works within a budget once a frame. */
public final class FrameClock {
    /** The share of the budget for following the camera. */
    private static final double FOLLOW_SHARE = 0.35;

    /** The share for that and for taking results in. */
    private static final double TAKE_IN_SHARE = 0.66;

    /** The last piece of work starts within this share, which leaves room for it to end. */
    private static final double LAST_SHARE = 0.78;

    private static final double MAX_AHEAD_MS = 1000;

    /** The budget is for frames this long. Shorter ones get their share of it, down to a least. */
    private static final double USUAL_FRAME_SECONDS = 1.0 / 60;

    private static final double LEAST_SHARE = 0.4;

    /** While each update runs out of time, the next gets this much more of the budget. */
    private static final double CATCH_UP_SHARE = 0.02;

    private final LongSupplier nanos;
    private final double budgetMs;
    private final double aheadMs;
    private double allowedMs;
    private int lateUpdates;
    private long lastFrame;
    private long start;
    private boolean ticked;
    private double frameSeconds;
    private double updateMs;

    /**
     * Makes a clock.
     *
     * @param nanos tells the time between frames; the budget always goes by the real clock
     * @param aheadMs the least work to give each worker
     */
    public FrameClock(LongSupplier nanos, double budgetMs, double aheadMs) {
        this.nanos = nanos;
        this.budgetMs = budgetMs;
        this.aheadMs = aheadMs;
    }

    public void beginUpdate() {
        start = System.nanoTime();
        long now = nanos.getAsLong();
        frameSeconds = ticked ? (now - lastFrame) / 1e9 : 0;
        lastFrame = now;
        ticked = true;
        allowedMs = budgetMs * shareOf(frameSeconds, lateUpdates);
    }

    public void endUpdate() {
        updateMs = (System.nanoTime() - start) / 1e6;
        lateUpdates = updateMs > TAKE_IN_SHARE * allowedMs ? lateUpdates + 1 : 0;
    }

    /** Returns the share of the budget for a frame, after some updates in a row ran out of time. */
    static double shareOf(double frameSeconds, int lateUpdates) {
        double usual = Math.max(frameSeconds / USUAL_FRAME_SECONDS, LEAST_SHARE);
        return Math.min(1, usual + CATCH_UP_SHARE * lateUpdates);
    }

    /** Returns the time between the last two updates. */
    public double frameSeconds() {
        return frameSeconds;
    }

    /** Returns the time of the latest update, in seconds from any zero. */
    public double nowSeconds() {
        return lastFrame / 1e9;
    }

    public long followDeadline() {
        return start + (long) (FOLLOW_SHARE * allowedMs * 1e6);
    }

    public long takeInDeadline() {
        return start + (long) (TAKE_IN_SHARE * allowedMs * 1e6);
    }

    public long lastDeadline() {
        return start + (long) (LAST_SHARE * allowedMs * 1e6);
    }

    /** Returns how much work keeps a worker busy for two frames. */
    public double workAheadMs() {
        return Math.max(aheadMs, Math.min(2000 * frameSeconds, MAX_AHEAD_MS));
    }

    public double updateMs() {
        return updateMs;
    }
}

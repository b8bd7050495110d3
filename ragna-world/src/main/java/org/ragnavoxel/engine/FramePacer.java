package org.ragnavoxel.engine;

/** Decides when an engine's {@link Engine#frame()} begins, and how long that frame is. */
public interface FramePacer {
    /** Waits until the next frame is due, and returns its length in seconds. */
    double awaitFrame();

    /**
     * Returns how much more time had passed than the last frame's length says. Its steps count as
     * dropped.
     */
    default double skippedSeconds() {
        return 0;
    }

    /** Forgets the time so far, which went on the start or on {@code awaitSettled}. */
    void reset();

    /**
     * Returns whether the next frame is one {@linkplain Engine#frameInRealTime in real time}, which
     * suits frames that somebody watches. By default it takes every step that is due.
     */
    default boolean isRealTime() {
        return false;
    }
}

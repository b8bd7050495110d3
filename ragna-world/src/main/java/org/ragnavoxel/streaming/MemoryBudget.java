package org.ragnavoxel.streaming;

/** Decides how far to draw the rings in, so that their chunks fit a number of bytes. */
final class MemoryBudget {
    private static final double STEP = 0.85;
    private static final double SMALLEST_SCALE = 0.02;

    /** The rings grow again only below this share of the budget. */
    private static final double ROOM_TO_GROW = 0.65;

    private final long budgetBytes;
    private double scale = 1;
    private long bytesAtLastShrink;

    private long mostOtherBytes;

    /** Whether the place has changed, or other memory been freed, since the rings last shrank. */
    private boolean mayGrow;

    MemoryBudget(long budgetBytes) {
        this.budgetBytes = budgetBytes;
    }

    double scale() {
        return scale;
    }

    /** Notes that the foci are somewhere else now, where chunks may be smaller. */
    void movedOn() {
        mayGrow = true;
    }

    /** Takes the bytes of all but the rings, such as the edits and their history. */
    void noteOthers(long bytes) {
        boolean freed = bytes < mostOtherBytes - budgetBytes / 10;
        mostOtherBytes = freed ? bytes : Math.max(mostOtherBytes, bytes);
        mayGrow |= freed;
    }

    /**
     * Returns whether the scale has changed.
     *
     * @param thinning whether work that frees memory is under way
     * @param loading whether work that takes memory is
     * @param overLimit whether there is no time to wait for either
     */
    boolean review(long bytes, boolean thinning, boolean loading, boolean overLimit) {
        boolean worse = bytes > bytesAtLastShrink + budgetBytes / 20;
        if (bytes > budgetBytes && (!thinning || worse || overLimit) && scale > SMALLEST_SCALE) {
            scale *= STEP;
            bytesAtLastShrink = bytes;
            mayGrow = false;
            return true;
        }
        if (mayGrow && !loading && scale < 1 && bytes < ROOM_TO_GROW * budgetBytes) {
            scale = Math.min(1, scale / STEP);
            bytesAtLastShrink = 0;
            return true;
        }
        return false;
    }
}

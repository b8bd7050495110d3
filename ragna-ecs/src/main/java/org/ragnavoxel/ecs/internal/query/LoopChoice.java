package org.ragnavoxel.ecs.internal.query;

import org.jspecify.annotations.Nullable;

/**
 * Chooses between a callback's loop over mirrors, which suits any archetype, and one that works in
 * place on one layout. The second copies nothing, but is slow until the JIT has optimised it. So it
 * gets a chunk now and then, at a bounded cost, and takes over once it has proved faster. Both give
 * the same result, and a race between threads only disturbs the counts.
 */
final class LoopChoice {
    /** Only a loop that has taken this many full chunks is worth another class. */
    private static final int CHUNKS_BEFORE_TRIALS = 2048;

    /** Trials add at most about this part to the time, as one over it. */
    private static final int COST = 4;

    private static final int WINS = 4;
    private static final int MAX_TRIALS = 20_000;

    final RowLoop mirrored;

    /** Null until the first trial. */
    @Nullable RowLoop inPlace;

    /** Full chunks until the next trial. At 1 the mirrored loop is timed, and at 0 the other. */
    private int countdown = CHUNKS_BEFORE_TRIALS;

    private long mirroredNanos;
    private int trials;
    private int wins;

    LoopChoice(RowLoop mirrored) {
        this.mirrored = mirrored;
    }

    boolean inPlaceWon() {
        return wins >= WINS;
    }

    /** Counts a full chunk that may be taken in place, and returns whether to time it. */
    boolean isTimed() {
        return trials < MAX_TRIALS && --countdown <= 1;
    }

    boolean isTrial() {
        return countdown <= 0;
    }

    void noteTime(boolean trial, long nanos) {
        if (!trial) {
            mirroredNanos = nanos;
            return;
        }
        trials++;
        wins = nanos < mirroredNanos ? wins + 1 : Math.max(0, wins - 1);
        countdown =
                Math.clamp(COST * nanos / Math.max(1, mirroredNanos), COST, CHUNKS_BEFORE_TRIALS);
    }

    void giveUp() {
        trials = MAX_TRIALS;
    }
}

package org.ragnavoxel.ecs.internal.storage;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * When one watched component last changed in each row of a chunk. A row's stamp is the greater of
 * its own and the one for all rows. The rows that changed since the last reader also have a bit
 * each, so that the next reader need not go through the stamps.
 */
final class RowChanges {
    private final ChangeWatch watch;
    private final int capacity;
    private long all;

    /** The greatest of the rows' own stamps. */
    private long latest;

    /** Rows with a bit have at least this stamp. */
    private long firstRecent;

    /** Rows without a bit have at most this stamp. */
    private long lastOlder;

    private final long[] recent;

    /** Made when the first single row changes. */
    private long @Nullable [] stamps;

    RowChanges(ChangeWatch watch, int capacity) {
        this.watch = watch;
        this.capacity = capacity;
        recent = new long[words(capacity)];
    }

    static int words(int rows) {
        return (rows + Long.SIZE - 1) / Long.SIZE;
    }

    long stampOfAll() {
        return all;
    }

    long stampOf(int row) {
        return stamps == null ? all : Math.max(all, stamps[row]);
    }

    boolean anyAfter(long seen) {
        return all > seen || latest > seen;
    }

    /** Sets the bits of the rows whose own stamps are after a tick. */
    void collect(long seen, long[] bits) {
        long[] own = stamps;
        if (latest <= seen || own == null) {
            return;
        }
        if (seen >= lastOlder && seen < firstRecent) {
            for (int word = 0; word < recent.length; word++) {
                bits[word] |= recent[word];
            }
            return;
        }
        for (int row = 0; row < own.length; row++) {
            if (own[row] > seen) {
                bits[row / Long.SIZE] |= 1L << row;
            }
        }
    }

    void markAll(long tick) {
        all = Math.max(all, tick);
    }

    void mark(int row, long tick) {
        if (stampOf(row) < tick) {
            put(row, tick);
        }
    }

    /** Gives a row the stamp of the entity that has come to it, even if that is older. */
    void replace(int row, long tick) {
        if (tick < all) {
            spreadAll();
        }
        if (tick > all || stamps != null) {
            put(row, tick);
        }
    }

    /** For a chunk that is empty. Each row's stamp is replaced when an entity comes. */
    void reset() {
        all = 0;
        latest = 0;
        forgetRecent(0);
    }

    private void put(int row, long tick) {
        stamps()[row] = tick;
        if (tick > latest) {
            if (watch.lastRead >= latest) {
                forgetRecent(tick);
            }
            latest = tick;
        }
        if (tick >= firstRecent) {
            recent[row / Long.SIZE] |= 1L << row;
        } else {
            recent[row / Long.SIZE] &= ~(1L << row);
            lastOlder = Math.max(lastOlder, tick);
        }
    }

    /** Turns the stamp of all rows into each row's own. */
    private void spreadAll() {
        long[] own = stamps();
        for (int row = 0; row < own.length; row++) {
            own[row] = Math.max(own[row], all);
        }
        latest = Math.max(latest, all);
        all = 0;
        forgetRecent(latest + 1);
    }

    private void forgetRecent(long next) {
        lastOlder = latest;
        firstRecent = next;
        Arrays.fill(recent, 0);
    }

    private long[] stamps() {
        if (stamps == null) {
            stamps = new long[capacity];
        }
        return stamps;
    }
}

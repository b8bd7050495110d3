package org.ragnavoxel.streaming;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the voxels that were generated on demand, and keeps readers from filling the heap with
 * them between two updates. Past a share of the budget it has some let go. Any thread may count.
 */
final class LazyMemory {
    /** Half of the heap that a streamer otherwise leaves alone. */
    private static final long SAVING_RESERVE = Runtime.getRuntime().maxMemory() / 6;

    private static final int BUDGET_SHARE = 3;

    /** What has been generated within this time may be about to be read or saved. */
    private static final long IDLE_NANOS = 2_000_000_000L;

    private final AtomicLong bytes = new AtomicLong();
    private final Set<LazyVoxels> filled = ConcurrentHashMap.newKeySet();
    private final long wanted;

    /** The bytes that trimming leaves. */
    private long kept;

    private volatile boolean tight;
    private volatile long most;

    LazyMemory(long budgetBytes) {
        wanted = budgetBytes / BUDGET_SHARE;
    }

    long bytes() {
        return bytes.get() + kept;
    }

    /** Counts more bytes for a chunk, and takes whether that has any now. */
    void add(LazyVoxels chunk, long more, boolean any) {
        bytes.addAndGet(more);
        var _ = any ? filled.add(chunk) : filled.remove(chunk);
    }

    void addKept(long more) {
        kept += more;
    }

    /** Returns whether there have ever been too many voxels, so that none should be made ahead. */
    boolean isTight() {
        return tight;
    }

    /**
     * Returns whether some bytes of other voxels are so many that they should be made on demand
     * too.
     */
    boolean isCrowdedBy(long others) {
        return tight || others > wanted;
    }

    /** Lets go of voxels if there are too many, and returns whether it has. */
    boolean trim() {
        if (bytes.get() <= wanted) {
            return false;
        }
        record Idle(LazyVoxels chunk, double staleness) {}
        tight = true;
        long now = System.nanoTime();
        long least = bytes.get() > wanted * 3 / 2 ? 0 : IDLE_NANOS;
        List<Idle> stalestFirst =
                filled.stream()
                        .map(chunk -> new Idle(chunk, chunk.staleness(now, least)))
                        .filter(idle -> idle.staleness > 0)
                        .sorted(Comparator.comparingDouble(Idle::staleness).reversed())
                        .toList();
        for (Idle idle : stalestFirst) {
            if (bytes.get() > wanted - wanted / 16) {
                idle.chunk.trim();
            }
        }
        return !stalestFirst.isEmpty();
    }

    /** Takes how many more bytes the streamer may use, or by how many it is over. */
    void setRoom(long room) {
        most = bytes.get() + room;
    }

    void requireRoom(boolean toSave) {
        if (bytes.get() - (toSave ? SAVING_RESERVE : 0) > most) {
            throw new Exhausted();
        }
    }

    /** The refusal to generate more. */
    static final class Exhausted extends IllegalStateException {
        private static final long serialVersionUID = 1;

        Exhausted() {
            super(
                    "The voxels that have been read around the foci take all the heap that a streamer may have. Raise -Xmx, lower playRadiusMetres, or use fewer foci or a coarser finestLevel.");
        }
    }
}

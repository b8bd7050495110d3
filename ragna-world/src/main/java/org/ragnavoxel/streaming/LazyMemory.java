package org.ragnavoxel.streaming;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the voxels that were generated on demand, and keeps readers from filling the heap with
 * them between two updates. Any thread may call it.
 */
final class LazyMemory {
    /** Half of the heap that a streamer otherwise leaves alone. */
    private static final long SAVING_RESERVE = Runtime.getRuntime().maxMemory() / 6;

    private final AtomicLong bytes = new AtomicLong();
    private volatile long most;

    long bytes() {
        return bytes.get();
    }

    void add(long more) {
        bytes.addAndGet(more);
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

package org.ragnavoxel.vulkan.internal.section;

/** Hands out consecutive ranges of a circular space, and takes them back in the same order. */
final class Ring {
    static final long FULL = -1;

    private final long capacity;
    // Both count on for ever; a place in the ring is the count modulo the capacity.
    private long head;
    private long tail;

    Ring(long capacity) {
        this.capacity = capacity;
    }

    /** Returns the offset of {@code size} units in one piece, or {@link #FULL}. */
    long take(long size) {
        long left = capacity - head % capacity;
        long start = size <= left ? head : head + left;
        long oldest = head == tail ? start : tail;
        if (start + size - oldest > capacity) {
            return FULL;
        }
        tail = oldest;
        head = start + size;
        return start % capacity;
    }

    /** Returns a mark that stands for everything taken so far. */
    long mark() {
        return head;
    }

    /** Takes back everything up to a mark. */
    void release(long mark) {
        tail = Math.max(tail, mark);
    }
}

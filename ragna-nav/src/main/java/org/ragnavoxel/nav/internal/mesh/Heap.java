package org.ragnavoxel.nav.internal.mesh;

import java.util.Arrays;

/**
 * A binary min-heap of numbers below {@link #ITEMS}, each of which can be in it under several keys.
 * Keys are not negative, and count to eight digits. Of equal ones, the highest number comes first.
 */
public final class Heap {
    public static final int ITEMS = 1 << 24;

    private static final long ITEM = ITEMS - 1;
    private static final long NOTHING = Long.MAX_VALUE;

    /** Each is the bits of a key, whose lowest have made room for the item. */
    private long[] entries = new long[256];

    private int size;

    /** The least that was added since the last removal. It is often the next, so it waits here. */
    private long held = NOTHING;

    public boolean isEmpty() {
        return size == 0 && held == NOTHING;
    }

    public void clear() {
        size = 0;
        held = NOTHING;
    }

    public double leastKey() {
        return Double.longBitsToDouble((size == 0 ? held : Math.min(held, entries[0])) & ~ITEM);
    }

    public void add(double key, int item) {
        long entry = (Double.doubleToRawLongBits(key) & ~ITEM) | (ITEM - item);
        // The lesser of the two is held and the greater pushed, with no branch to tell which.
        long lead = (entry - held) & ((entry - held) >> 63);
        held += lead;
        if (entry - lead != NOTHING) {
            push(entry - lead);
        }
    }

    private void push(long entry) {
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, 2 * entries.length);
        }
        int at = size++;
        for (; at > 0 && entries[(at - 1) >> 1] > entry; at = (at - 1) >> 1) {
            entries[at] = entries[(at - 1) >> 1];
        }
        entries[at] = entry;
    }

    public int remove() {
        long least = entries[0];
        long entry = held;
        held = NOTHING;
        if (size == 0 || entry < least) {
            return (int) (~entry & ITEM);
        }
        if (entry == NOTHING) {
            entry = entries[--size];
        }
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            child += (int) ((entries[Math.min(child + 1, size - 1)] - entries[child]) >>> 63);
            if (entries[child] >= entry) {
                break;
            }
            entries[at] = entries[child];
            at = child;
        }
        entries[at] = entry;
        return (int) (~least & ITEM);
    }
}

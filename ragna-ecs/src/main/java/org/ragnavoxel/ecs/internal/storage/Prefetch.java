package org.ragnavoxel.ecs.internal.storage;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Addresses to bring into the cache together. The loop that loads them is so short that the
 * processor has dozens under way, where the code that needs them would wait for one after another.
 */
public final class Prefetch {
    long[] addresses = {};
    int count;

    /** Java has no prefetch, and the JIT drops a load whose result goes nowhere. */
    @SuppressWarnings("UnusedVariable")
    private int sink;

    public void add(long address) {
        reserve(count + 1);
        addresses[count++] = address;
    }

    public void clear() {
        count = 0;
    }

    /** Loads the addresses, and forgets them. */
    public void run(MemorySegment memory) {
        run(memory, 0);
    }

    void run(MemorySegment memory, int from) {
        long[] all = addresses;
        int sum = 0;
        for (int i = from; i < count; i++) {
            sum += memory.get(JAVA_BYTE, all[i]);
        }
        sink = sum;
        count = 0;
    }

    void reserve(int length) {
        if (addresses.length < length) {
            addresses = Arrays.copyOf(addresses, 2 * length);
        }
    }
}

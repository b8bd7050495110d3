package org.ragnavoxel.vulkan.internal.section;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RingTest {
    private record Piece(long offset, long size, long mark) {}

    @Test
    void livePiecesNeverOverlapAndAnEmptyRingRefusesNothing() {
        int capacity = 100;
        Ring ring = new Ring(capacity);
        Deque<Piece> live = new ArrayDeque<>();
        BitSet used = new BitSet();
        Random random = new Random(1);
        int refusals = 0;
        for (int step = 0; step < 20_000; step++) {
            if (!live.isEmpty() && random.nextInt(5) < 2) {
                Piece oldest = live.remove();
                ring.release(oldest.mark());
                used.clear((int) oldest.offset(), (int) (oldest.offset() + oldest.size()));
                continue;
            }
            int size = 1 + random.nextInt(random.nextBoolean() ? 10 : capacity);
            int offset = (int) ring.take(size);
            if (offset == Ring.FULL) {
                assertFalse(live.isEmpty());
                refusals++;
            } else {
                assertTrue(offset + size <= capacity && used.get(offset, offset + size).isEmpty());
                used.set(offset, offset + size);
                live.add(new Piece(offset, size, ring.mark()));
            }
        }
        assertTrue(refusals > 0);
    }

    @Test
    void itFillsCompletelyAndWraps() {
        Ring ring = new Ring(10);
        assertEquals(0, ring.take(4));
        long first = ring.mark();
        assertEquals(4, ring.take(6));
        assertEquals(Ring.FULL, ring.take(1));
        ring.release(first);
        assertEquals(Ring.FULL, ring.take(5));
        assertEquals(0, ring.take(4));
    }
}

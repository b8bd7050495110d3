package org.ragnavoxel.core.internal.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BlockPoolTest {
    @Test
    void blocksComeFromJemallocAndDieWithThePool() {
        BlockPool pool = new BlockPool(16 << 10);
        Set<Long> addresses = new HashSet<>();
        for (int i = 0; i < 100; i++) {
            long address = pool.take().address();
            assertEquals(0, address % (16 << 10));
            assertTrue(addresses.add(address));
        }
        MemorySegment block = pool.take();
        pool.give(block);
        assertEquals(block, pool.take());
        assertTrue(NativeMemory.usesJemalloc());

        pool.close();
        pool.close();
        assertThrows(IllegalStateException.class, () -> block.fill((byte) 0));
    }
}

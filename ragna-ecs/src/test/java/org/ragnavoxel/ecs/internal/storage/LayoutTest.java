package org.ragnavoxel.ecs.internal.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.internal.component.ComponentType;

class LayoutTest {
    record Mixed(byte a, double b, short c, float d) {}

    record Wide(long a, long b, long c, long d, boolean e) {}

    @Test
    void columnsAreAlignedApartAndFillMostOfAChunk() {
        Archetype archetype =
                new Archetype(
                        List.of(ComponentType.of(Mixed.class), ComponentType.of(Wide.class)),
                        _ -> new ChangeWatch());
        int end = 0;
        for (int column = 0; column < archetype.columnTypes.length; column++) {
            int offset = archetype.columnOffsets[column];
            assertEquals(0, offset % 64);
            assertTrue(offset >= end);
            end = offset + archetype.capacity * archetype.columnTypes[column].bytes;
        }
        assertTrue(end > 15 << 10 && end <= 16 << 10, end + " bytes");
    }

    @Test
    void theFullestChunkStillFitsALocation() {
        Archetype empty = new Archetype(List.of(), _ -> new ChangeWatch());
        int location =
                EntityTable.location(
                        new ArchetypeChunk(empty, EntityTable.MAX_CHUNKS - 1, 0),
                        empty.capacity - 1);
        assertTrue(location >= 0);
        assertEquals(empty.capacity - 1, EntityTable.rowOf(location));
        assertEquals(EntityTable.MAX_CHUNKS - 1, EntityTable.chunkOf(location));
    }
}

package org.ragnavoxel.voxel.chunks;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.ChunkCoord;

class MemoryChunkStoreTest {
    private static final ChunkCoord HERE = new ChunkCoord(1, -2, 3);
    private static final ChunkCoord THERE = new ChunkCoord(0, 0, 0);

    private final ChunkStore store = ChunkStore.inMemory();

    @Test
    void recordsGoByKindAndNeedNoVoxels() {
        var first =
                SaveBatch.builder()
                        .putRecord("cows", HERE, new byte[] {1})
                        .putRecord("cows", THERE, new byte[] {2})
                        .deleteRecord("water", HERE);
        var later =
                SaveBatch.builder()
                        .deleteRecord("cows", THERE)
                        .putRecord("water", HERE, new byte[] {3, 4})
                        .delete(HERE);
        store.write(first.add(later.build()).build());
        assertEquals(Set.of(), store.chunks());
        assertEquals(Set.of(HERE), store.recordChunks("cows"));
        assertArrayEquals(new byte[] {3, 4}, store.readRecord("water", HERE).orElseThrow());
        assertEquals(Optional.empty(), store.readRecord("cows", THERE));
        assertEquals(3, store.memoryBytes());
    }

    @Test
    void oneOwnerHasAStoreAtATime() {
        StoreClaim first = store.claim("a streamer");
        var refusal = assertThrows(IllegalStateException.class, () -> store.claim("a scene"));
        assertTrue(refusal.getMessage().contains("in use by a streamer"), refusal.getMessage());
        first.close();
        try (var _ = store.claim("a scene")) {
            first.close();
            assertThrows(IllegalStateException.class, () -> store.claim("another"));
        }
    }

    @Test
    void aSlotBringsBackWhatWasThereAndNothingElse() {
        SaveSlots slots = store.slots();
        store.write(SaveBatch.builder().putRecord("cows", HERE, new byte[] {1}).build());
        slots.save("quick", new byte[] {9});
        store.write(
                SaveBatch.builder().deleteRecord("cows", HERE).putData("bag", new byte[1]).build());
        slots.copy("quick", "kept");
        assertTrue(slots.delete("quick"));
        assertFalse(slots.delete("quick"));
        assertThrows(NoSuchElementException.class, () -> slots.load("quick"));
        try (var _ = store.claim("a streamer")) {
            assertThrows(IllegalStateException.class, () -> slots.load("kept"));
        }
        slots.load("kept");
        assertEquals(List.of("kept"), slots.list().stream().map(SaveSlot::name).toList());
        assertArrayEquals(new byte[] {9}, slots.find("kept").orElseThrow().thumbnail());
        assertEquals(Set.of(HERE), store.recordChunks("cows"));
        assertEquals(Optional.empty(), store.readData("bag"));
    }
}

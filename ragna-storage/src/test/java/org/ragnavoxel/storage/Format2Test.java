package org.ragnavoxel.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.storage.Samples.at;

import io.tiledb.java.api.Array;
import io.tiledb.java.api.Context;
import io.tiledb.java.api.Layout;
import io.tiledb.java.api.Query;
import io.tiledb.java.api.QueryStatus;
import io.tiledb.java.api.QueryType;
import io.tiledb.java.api.TileDBError;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.storage.internal.codec.Blob;
import org.ragnavoxel.storage.internal.codec.Payload;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.SaveSlot;
import org.ragnavoxel.voxel.chunks.TerrainFingerprint;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/**
 * Opens a save that format 2 wrote. Never write format-2.zip anew. It holds deltas in a fragment
 * and in the journal, with two orders of palette, a folded and a deleted chunk, records, and a
 * slot.
 */
class Format2Test {
    static final WorldMeta WORLD =
            Samples.WORLD
                    .withPalette(Palette.of(Samples.ICE, Samples.ROCK, Samples.TURF))
                    .withFingerprint(new TerrainFingerprint(List.of(1, -2, 3), true));

    @TempDir Path save;

    static List<Chunk> inSlot() {
        return List.of(
                Samples.with(Samples.chunk(new ChunkCoord(-1, 0, 2_000_000), 0, 1), 1, 2, 3, 0),
                Samples.with(Samples.chunk(at(1), 5, 2), 4, 30, 4, 3),
                Samples.chunk(at(2), 6, 3));
    }

    static List<Chunk> latest() {
        List<Chunk> before = inSlot();
        return List.of(
                Samples.with(before.get(0), 1000, 900, 800, 2),
                Samples.with(before.get(1), 5, 30, 4, 1));
    }

    @Test
    void opensWholeAndCanBeWrittenTo() throws IOException {
        Folders.unzip(getClass().getResourceAsStream("format-2.zip"), save);
        assertEquals(List.of(), WorldStore.check(save).problems());
        try (var store = WorldStore.open(save)) {
            for (int pass = 0; pass < 2; pass++) {
                assertEquals(WORLD, store.readMeta().orElseThrow());
                Samples.assertHolds(store, latest());
                Samples.assertSameCells(latest().getLast().atLevel(6), store.read(at(1), 6));
                assertEquals(Set.of("Tasche 🎒"), store.dataNames());
                assertEquals("rope", new String(store.readData("Tasche 🎒").orElseThrow(), UTF_8));
                assertEquals(Set.of(at(1), at(40)), store.recordChunks("herd"));
                assertEquals(
                        "cow", new String(store.readRecord("herd", at(1)).orElseThrow(), UTF_8));
                assertEquals(
                        "yak", new String(store.readRecord("herd", at(40)).orElseThrow(), UTF_8));
                store.consolidate();
            }
            SaveSlot slot = store.slots().list().getFirst();
            assertEquals("Früher 🌍", slot.name());
            assertArrayEquals(new byte[] {1, 2, 3}, slot.thumbnail());
            store.slots().load(slot.name());
            Samples.assertHolds(store, inSlot());
        }
        assertTrue(WorldStore.check(save).isSound());
    }

    /** The store itself reads past TileDB, so this is what shows that the array is a sound one. */
    @Test
    void tileDbReadsTheArrayOfAConsolidatedSave() throws IOException, TileDBError {
        try (var store = WorldStore.open(save)) {
            store.write(SaveBatch.builder().meta(Samples.WORLD).putAll(inSlot()).build());
            store.writeChunks(latest(), 1);
            store.delete(at(2));
            store.consolidate();
        }
        ByteBuffer data = ByteBuffer.allocateDirect(1 << 20).order(ByteOrder.nativeOrder());
        try (var context = new Context(Map.of("vfs.s3.skip_init", "true"));
                var array =
                        new Array(
                                context, save.resolve("chunks").toString(), QueryType.TILEDB_READ);
                var query = new Query(array)) {
            assertTrue(array.hasMetadataKey("world"));
            query.setLayout(Layout.TILEDB_GLOBAL_ORDER);
            query.setDataBuffer("payload", data);
            query.setOffsetsBuffer(
                    "payload", ByteBuffer.allocateDirect(64).order(ByteOrder.nativeOrder()));
            assertEquals(QueryStatus.TILEDB_COMPLETED, query.submit());
        }
        byte[] bytes = new byte[data.limit()];
        data.get(0, bytes);
        Map<ChunkCoord, Payload> found = new HashMap<>();
        for (Blob.Found one : Blob.findAll(bytes)) {
            found.put(one.blob().coord(), Payload.of(one.blob()));
        }
        assertEquals(2, found.size());
        for (Chunk chunk : latest()) {
            Payload payload = found.get(chunk.coord());
            Samples.assertSameCells(
                    chunk.voxels(), payload.decode(payload.finestLevel(), Samples.PALETTE));
        }
    }
}

package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.storage.Samples.assertHolds;
import static org.ragnavoxel.storage.Samples.assertSameCells;
import static org.ragnavoxel.storage.Samples.at;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.core.internal.os.Disk;
import org.ragnavoxel.storage.internal.codec.ChunkEncoder;
import org.ragnavoxel.storage.internal.codec.Levels;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.voxel.query.ChunkBounds;

class WorldStoreTest {
    @TempDir Path save;

    @Test
    void aBatchComesBackWithItsMetadataAndData() {
        WorldMeta world = Samples.WORLD.withSizeChunks(8, 2, 8);
        int limit = 1 << 21;
        List<Chunk> chunks =
                List.of(
                        Samples.chunk(new ChunkCoord(-limit, -limit, -limit), 0, 1),
                        Samples.chunk(new ChunkCoord(limit - 1, limit - 1, limit - 1), 2, 1),
                        Samples.chunk(at(5), 6, 1));
        try (var store = WorldStore.open(save)) {
            assertEquals(Optional.empty(), store.readMeta());
            store.write(
                    SaveBatch.builder()
                            .putAll(chunks)
                            .meta(world)
                            .putData("Spieler/Jürgen 🎒", new byte[] {1, -2, 3})
                            .putData("empty", new byte[0])
                            .putData("gone", new byte[1])
                            .build());
            store.write(SaveBatch.builder().deleteData("gone").build());
        }
        try (var store = WorldStore.open(save)) {
            assertEquals(Optional.of(world), store.readMeta());
            assertEquals(Set.of("Spieler/Jürgen 🎒", "empty"), store.dataNames());
            assertArrayEquals(new byte[] {1, -2, 3}, store.readData("Spieler/Jürgen 🎒").get());
            assertArrayEquals(new byte[0], store.readData("empty").get());
            assertEquals(Optional.empty(), store.readData("gone"));
            assertHolds(store, chunks);
            Chunk first = chunks.getFirst();
            for (int level : List.of(6, 4, 5, 3, 6, 2, 1, 0)) {
                assertSameCells(first.atLevel(level), store.read(first.coord(), level));
            }
        }
    }

    /** TileDB frames a payload differently from 64 KiB on, and real chunks take megabytes. */
    @Test
    void chunksOfEverySizeAreReadConsolidatedAndRescued(@TempDir Path rescued) {
        List<Chunk> chunks = new ArrayList<>();
        for (int edge : List.of(16, 40, 56, 64, 72, 80, 176)) {
            Region region = Region.ofChunk(at(edge), 2);
            int x = region.minX();
            int y = region.minY();
            int z = region.minZ();
            var out = new VolumeBuilder(Samples.PALETTE, region);
            out.map(
                    x,
                    y,
                    z,
                    x + edge,
                    y + edge,
                    z + edge,
                    (i, j, k, _) -> Samples.noise(i, j, k, 1));
            chunks.add(Chunk.of(out.build()));
        }
        try (var store = WorldStore.open(save)) {
            store.writeChunks(chunks.subList(0, 3), 1);
            store.writeChunks(chunks.subList(3, 7), 2);
            store.consolidate();
        }
        assertEquals(List.of(), WorldStore.rescue(save, rescued).problems());
        try (var store = WorldStore.open(rescued)) {
            var encoder = new ChunkEncoder();
            for (Chunk chunk : chunks) {
                Chunk read = store.readChunk(chunk.coord()).orElseThrow();
                assertArrayEquals(encoder.encode(chunk).bytes(), encoder.encode(read).bytes());
            }
        }
    }

    @Test
    void recordsAreCommittedWithVoxelsAndNeedNone() {
        byte[] large = new byte[3 << 20];
        new Random(1).nextBytes(large);
        try (var store = WorldStore.open(save)) {
            store.write(
                    SaveBatch.builder()
                            .put(Samples.chunk(at(0), 6, 1))
                            .putRecord("cows", at(0), new byte[] {1})
                            .putRecord("cows", at(1), large)
                            .putRecord("water", at(1), new byte[0])
                            .putData("cows", new byte[] {2})
                            .build());
            store.write(
                    SaveBatch.builder()
                            .delete(at(0))
                            .deleteRecord("water", at(1))
                            .putRecord("cows", at(2), new byte[] {3})
                            .build());
        }
        for (int pass = 0; pass < 2; pass++) {
            try (var store = WorldStore.open(save)) {
                assertEquals(Set.of(), store.chunks());
                assertEquals(Set.of("cows"), store.dataNames());
                assertEquals(Set.of(at(0), at(1), at(2)), store.recordChunks("cows"));
                assertEquals(3, store.recordKeys().size());
                assertArrayEquals(new byte[] {1}, store.readRecord("cows", at(0)).get());
                assertArrayEquals(large, store.readRecord("cows", at(1)).get());
                assertArrayEquals(new byte[] {3}, store.readRecord("cows", at(2)).get());
                assertEquals(Optional.empty(), store.readRecord("water", at(1)));
                store.consolidate();
            }
        }
    }

    @Test
    void aLongJournalGivesWayToACheckpoint() throws IOException {
        var random = new Random(2);
        byte[] bytes = new byte[200_000];
        try (var store = WorldStore.open(save)) {
            store.write(SaveBatch.builder().putData("first", new byte[] {7}).build());
            for (int i = 0; i < 100; i++) {
                random.nextBytes(bytes);
                store.write(SaveBatch.builder().putData("latest", bytes).build());
            }
        }
        assertTrue(Folders.bytes(save) < 10 << 20, "Of 20 MB it kept " + Folders.bytes(save));
        try (var store = WorldStore.open(save)) {
            assertArrayEquals(new byte[] {7}, store.readData("first").get());
            assertArrayEquals(bytes, store.readData("latest").get());
            var before = Folders.snapshot(save);
            store.write(SaveBatch.builder().putData("latest", bytes).build());
            assertEquals(before.keySet(), Folders.snapshot(save).keySet());
            assertEquals(
                    before.get(Folders.journal(save)),
                    Folders.snapshot(save).get(Folders.journal(save)));
        }
    }

    @Test
    void interruptsAtAnyMomentEndNothingAndAreKept(@TempDir Path backup)
            throws InterruptedException {
        WorldMeta restyled = WorldMeta.of(Samples.PALETTE.with(Material.of("gold", 1)));
        var finished = new CompletableFuture<Boolean>();
        Runnable game =
                () -> {
                    Thread.currentThread().interrupt();
                    try (var store = WorldStore.builder(save).writers(2).open()) {
                        for (int version = 1; version <= 5; version++) {
                            store.writeChunks(Samples.chunks(version, 5, version), 2);
                            store.slots().save("quick");
                            store.consolidate();
                            store.slots().load("quick");
                            assertHolds(store, Samples.chunks(version, 5, version));
                        }
                        var count = new AtomicInteger();
                        store.readAllChunks(_ -> count.incrementAndGet());
                        assertEquals(5, count.get());
                        store.backup(backup);
                        store.bind(restyled);
                    }
                    try (var store = WorldStore.open(save)) {
                        assertEquals(Optional.of(restyled), store.readMeta());
                    }
                    finished.complete(WorldStore.check(backup).isSound() && Thread.interrupted());
                };
        Thread thread =
                Thread.ofPlatform()
                        .uncaughtExceptionHandler((_, e) -> finished.completeExceptionally(e))
                        .start(game);
        do {
            thread.interrupt();
        } while (!thread.join(Duration.ofMillis(1)));
        assertTrue(finished.join());
    }

    @Test
    void laterVersionsWinAndDeletedChunksStayGone() {
        try (var store = WorldStore.open(save)) {
            store.writeChunks(Samples.chunks(3, 4, 1), 1);
            store.read(at(0), 5);
            store.writeChunks(Samples.chunks(2, 4, 2), 2);
            assertSameCells(Samples.chunk(at(0), 4, 2).atLevel(5), store.read(at(0), 5));
            store.delete(at(2));
            assertFalse(store.contains(at(2)));
            assertTrue(store.contains(at(1)));
            assertEquals(Optional.empty(), store.readChunk(at(2)));
            assertThrows(IllegalArgumentException.class, () -> store.read(at(2), 4));
            assertSameCells(Samples.chunk(at(1), 4, 2).atLevel(3), store.read(at(1), 3));
        }
        try (var store = WorldStore.open(save)) {
            assertHolds(store, Samples.chunks(2, 4, 2));
        }
    }

    @Test
    void aBoxAndTheWholeSaveGiveEachChunkOnce() {
        try (var store = WorldStore.open(save)) {
            store.writeChunks(Samples.chunks(40, 5, 1), 3);
            store.writeChunks(Samples.chunks(10, 5, 2), 1);
            Map<ChunkCoord, Chunk> all = new HashMap<>();
            store.readAllChunks(chunk -> assertEquals(null, all.put(chunk.coord(), chunk)));
            assertEquals(40, all.size());
            for (int i = 0; i < 40; i++) {
                assertSameCells(
                        Samples.chunk(at(i), 5, i < 10 ? 2 : 1).voxels(), all.get(at(i)).voxels());
            }
            List<ChunkCoord> inBox = new ArrayList<>();
            store.readChunks(new ChunkBounds(-1, 0, -1, 1, 1, 0), one -> inBox.add(one.coord()));
            assertEquals(2, inBox.size());
            assertEquals(
                    Set.of(new ChunkCoord(-1, 0, -1), new ChunkCoord(0, 0, -1)), Set.copyOf(inBox));
        }
    }

    @Test
    void eachWriterWritesOneFragment() throws IOException {
        var encoder = new ChunkEncoder();
        var together = new CyclicBarrier(4);
        try (var commits = Commits.open(save, false);
                Transaction transaction = commits.begin()) {
            List<Supplier<Transaction.Item>> tasks = new ArrayList<>();
            for (Chunk chunk : Samples.chunks(8, 6, 1)) {
                tasks.add(
                        () -> {
                            assertDoesNotThrow(() -> together.await());
                            return transaction.chunkItem(
                                    chunk.coord(), encoder.encode(Levels.of(chunk)), Set.of());
                        });
            }
            FragmentWriter.writeAll(transaction, tasks, 4);
            transaction.commit();
        }
        assertEquals(4, Folders.fragments(save).size());
    }

    @Test
    void aChunkThatHasNotChangedIsNotWrittenAgain() throws IOException {
        try (var store = WorldStore.open(save)) {
            List<Chunk> chunks = Samples.chunks(2, 4, 1);
            store.writeChunks(chunks, 1);
            var before = Folders.snapshot(save);
            store.writeChunks(List.of(chunks.get(0), Chunk.of(store.read(at(1), 4))), 1);
            store.writeChunks(Samples.chunks(2, 4, 1), 1);
            assertEquals(before, Folders.snapshot(save));
            store.writeChunks(Samples.chunks(2, 4, 2), 1);
            store.writeChunks(chunks, 1);
            assertNotEquals(before, Folders.snapshot(save));
            assertHolds(store, chunks);
        }
    }

    @Test
    void aGameMayAddAndReorderMaterials() {
        List<Chunk> chunks = Samples.chunks(2, 3, 1);
        try (var store = WorldStore.open(save)) {
            store.bind(
                    Samples.WORLD.withPalette(
                            Palette.of(
                                    Samples.ROCK,
                                    Material.of("unused", 1),
                                    Samples.TURF,
                                    Samples.ICE)));
            store.writeChunks(chunks, 1);
        }
        var later = Palette.of(Material.of("gold", 2), Samples.ICE, Samples.TURF, Samples.ROCK);
        try (var store = WorldStore.open(save)) {
            store.bind(Samples.WORLD.withPalette(later));
            assertEquals(later.materials(), store.read(at(0), 3).palette().materials());
            assertHolds(store, chunks);
        }
        try (var store = WorldStore.open(save)) {
            assertEquals(later.materials(), store.readMeta().orElseThrow().palette().materials());
        }
    }

    @Test
    void aMaterialIsNeededWhileAnyChunkHoldsIt() {
        WorldMeta bare = Samples.WORLD.withPalette(Palette.of(Samples.ROCK));
        Chunk icy = Samples.chunk(at(0), 4, 1);
        Chunk rock =
                Chunk.of(
                        new VolumeBuilder(bare.palette(), Region.ofChunk(at(1), 4))
                                .fill(1)
                                .build());
        try (var store = WorldStore.open(save)) {
            store.write(SaveBatch.builder().meta(Samples.WORLD).put(icy).build());
            // The icy chunk is skipped as unchanged, and still counts.
            var batch = SaveBatch.builder().meta(bare).put(rock).put(icy);
            assertThrows(SaveException.class, () -> store.write(batch.build()));
            store.write(batch.delete(at(0)).build());
            assertEquals(Set.of(at(1)), store.chunks());
        }
    }

    @Test
    void diggingForEverDoesNotGrowTheFolder() throws IOException {
        List<Chunk> newest = new ArrayList<>();
        try (var store = WorldStore.open(save)) {
            for (int i = 0; i < 70; i++) {
                // The same four again and again, and one that keeps each fragment alive.
                newest.add(Samples.chunk(at(4 + i), 4, i));
                var batch = SaveBatch.builder().putAll(Samples.chunks(4, 4, i));
                store.write(batch.put(newest.getLast()).putData("n" + i % 20, new byte[9]).build());
            }
        }
        newest.addAll(Samples.chunks(4, 4, 69));
        long grown = Folders.bytes(save.resolve("chunks"));
        assertTrue(Folders.bytes(save) - grown < 5 << 20);
        assertTrue(Folders.fragments(save).size() <= Consolidator.MAX_SMALL_FRAGMENTS + 4);
        try (var store = WorldStore.open(save)) {
            store.consolidate();
            assertHolds(store, newest);
            assertEquals(20, store.dataNames().size());
            assertArrayEquals(new byte[9], store.readData("n3").orElseThrow());
        }
        assertEquals(1, Folders.fragments(save).size());
        assertEquals(1, Disk.names(save.resolve("chunks/__meta")).size());
        assertTrue(grown < 2.2 * Folders.bytes(save), grown + " against " + Folders.bytes(save));
    }

    @Test
    void readsGoOnDuringConsolidation() {
        List<Chunk> kept = Samples.chunks(20, 5, 1);
        try (var store = WorldStore.open(save)) {
            store.writeChunks(kept, 4);
            var consolidating = new AtomicBoolean();
            var done = new AtomicBoolean();
            var during = new AtomicInteger();
            var reads =
                    CompletableFuture.runAsync(
                            () -> {
                                for (int i = 0; !done.get(); i++) {
                                    Chunk chunk = kept.get(i % kept.size());
                                    boolean before = consolidating.get();
                                    Chunk read = store.readChunk(chunk.coord()).orElseThrow();
                                    during.addAndGet(before && consolidating.get() ? 1 : 0);
                                    assertSameCells(chunk.voxels(), read.voxels());
                                }
                            },
                            Thread.ofPlatform()::start);
            for (int i = 0; (i < 10 || during.get() < 50) && !reads.isDone(); i++) {
                store.writeChunks(List.of(Samples.chunk(at(30), 5, i)), 1);
                consolidating.set(true);
                store.consolidate();
                consolidating.set(false);
            }
            done.set(true);
            reads.join();
        }
    }

    @Test
    void misuseIsRefusedWithItsCause() {
        var store = WorldStore.open(save);
        assertThrows(IllegalArgumentException.class, () -> store.writeChunks(List.of(), 0));
        assertThrows(IllegalArgumentException.class, () -> store.read(at(0), 7));
        assertThrows(
                IllegalArgumentException.class, () -> SaveBatch.builder().putData("", new byte[0]));
        store.close();
        store.close();
        assertThrows(IllegalStateException.class, store::chunks);
        assertThrows(IllegalStateException.class, store::readMeta);
        assertThrows(IllegalStateException.class, store::consolidate);
        assertThrows(IllegalStateException.class, () -> store.readData("a"));
        assertThrows(IllegalStateException.class, () -> store.delete(at(0)));
    }
}

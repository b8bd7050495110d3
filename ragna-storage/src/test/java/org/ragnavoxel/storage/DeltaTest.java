package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.storage.Samples.at;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/** A commit writes what changed. */
class DeltaTest {
    @TempDir Path save;

    /** Its noise makes one block alone larger than a commit may be. */
    private static Chunk noisy() {
        var out = new VolumeBuilder(Samples.PALETTE, Region.ofChunk(new ChunkCoord(0, 0, 0), 0));
        out.map(0, 0, 0, 128, 64, 128, (x, y, z, _) -> Samples.noise(x, y, z, 1));
        return Chunk.of(out.build());
    }

    /** Files only grow or are new, apart from HEAD, so this is all that is written. */
    private long bytesOfCommit(WorldStore store, Chunk chunk) throws IOException {
        List<Path> files = Folders.files(save);
        long before = Folders.bytes(save);
        store.write(SaveBatch.builder().put(chunk).build());
        assertEquals(files, Folders.files(save));
        return Folders.bytes(save) - before;
    }

    @Test
    void oneVoxelWritesLittleAlsoAfterReopening() throws IOException {
        Chunk chunk = noisy();
        try (var store = WorldStore.open(save)) {
            store.writeChunks(List.of(chunk), 1);
            assertTrue(Folders.bytes(save) > 250_000);
            chunk = Samples.with(chunk, 9, 9, 9, 3 - chunk.voxels().get(9, 9, 9));
            assertTrue(bytesOfCommit(store, chunk) < 2000);
        }
        try (var store = WorldStore.open(save)) {
            Chunk read = Chunk.of(store.read(chunk.coord(), 0));
            assertTrue(bytesOfCommit(store, Samples.with(read, 500, 500, 500, 1)) < 2000);
        }
        try (var store = WorldStore.open(save)) {
            // These blocks are no kin of any that this store has seen.
            chunk = Samples.with(Samples.with(chunk, 500, 500, 500, 1), 70, 64, 3, 2);
            assertTrue(bytesOfCommit(store, chunk) < 2000);
            for (int level = 6; level >= 0; level--) {
                Samples.assertSameCells(chunk.atLevel(level), store.read(chunk.coord(), level));
            }
        }
    }

    @Test
    void randomEditsComeBackAtEveryLevelThroughReopeningAndFolding() {
        var random = new Random(7);
        List<Chunk> chunks =
                new ArrayList<>(
                        IntStream.of(2, 4, 5, 6)
                                .mapToObj(level -> Samples.chunk(at(level), level, 1))
                                .toList());
        for (int session = 0; session < 4; session++) {
            try (var store = WorldStore.open(save)) {
                for (int commit = 0; commit < 8; commit++) {
                    chunks.replaceAll(chunk -> edit(chunk, random));
                    store.writeChunks(chunks, 2);
                }
                if (session == 2) {
                    store.consolidate();
                }
                for (Chunk chunk : chunks) {
                    for (int level = chunk.voxels().region().level(); level <= 6; level++) {
                        Samples.assertSameCells(
                                chunk.atLevel(level), store.read(chunk.coord(), level));
                    }
                }
            }
        }
    }

    private static Chunk edit(Chunk chunk, Random random) {
        Region all = chunk.voxels().region();
        int edge = 1 + random.nextInt(random.nextBoolean() ? 4 : all.sizeX() / 2);
        int x = all.minX() + random.nextInt(all.sizeX() - edge);
        int y = all.minY() + random.nextInt(all.sizeY() - edge);
        int z = all.minZ() + random.nextInt(all.sizeZ() - edge);
        return chunk.with(
                chunk.voxels().toBuilder()
                        .fillBox(x, y, z, x + edge, y + edge, z + edge, random.nextInt(4))
                        .build());
    }

    @Test
    void aLongChainIsFoldedInTheBackground() throws IOException {
        Chunk chunk = Samples.chunk(at(0), 4, 1);
        try (var store = WorldStore.open(save)) {
            for (int i = 0; i < 2 * ChunkEntry.MAX_DELTAS; i++) {
                chunk = Samples.with(chunk, i % 64, 60, i / 64, 1);
                store.writeChunks(List.of(chunk), 1);
            }
        }
        ChunkEntry entry = SaveState.read(new SaveFolder(save)).index().chunk(at(0));
        assertFalse(entry.needsFolding(), "Deltas: " + entry.chain().size());
        try (var store = WorldStore.open(save)) {
            Samples.assertHolds(store, List.of(chunk));
        }
    }

    @Test
    void aFoldKeepsTheDeltasThatCameWhileItWasMade() throws IOException {
        List<Chunk> versions = new ArrayList<>(List.of(Samples.chunk(at(0), 4, 1)));
        IntStream.range(0, 3)
                .forEach(i -> versions.add(Samples.with(versions.getLast(), i, 60, 0, 2)));
        try (var commits = Commits.open(save, false)) {
            var writer =
                    new BatchWriter(commits, new Admission(save, false, false), new Baselines());
            var consolidator = new Consolidator(commits);
            versions.subList(0, 2).forEach(chunk -> commit(commits, writer, chunk));
            var folding = new FutureTask<>(() -> consolidator.step(true, 0));
            try (Transaction holding = commits.begin()) {
                // The fold writes its fragment, and then waits for its turn to commit.
                holding.lock();
                Thread.ofPlatform().start(folding);
                while (Folders.fragments(save).size() < 2 && !folding.isDone()) {
                    LockSupport.parkNanos(1_000_000);
                }
                versions.subList(2, 4).forEach(chunk -> commit(commits, writer, chunk));
            }
            assertTrue(assertDoesNotThrow(() -> folding.get()));
            assertEquals(3, commits.index().chunk(at(0)).chain().size());
        }
        try (var store = WorldStore.open(save)) {
            Samples.assertHolds(store, List.of(versions.getLast()));
        }
    }

    private static void commit(Commits commits, BatchWriter writer, Chunk chunk) {
        try (Transaction transaction = commits.begin()) {
            transaction.lock();
            writer.write(transaction, SaveBatch.builder().put(chunk).build(), Samples.WORLD, 1);
        }
    }

    @Test
    void aMaterialIsNotNeededOnceItsLastVoxelHasGone() {
        var out = new VolumeBuilder(Samples.PALETTE, Region.ofChunk(at(0), 2));
        Chunk plain = Chunk.of(out.fill(1).build());
        Chunk once = Samples.with(plain, 9, 9, 9, 2);
        WorldMeta bare = Samples.WORLD.withPalette(Palette.of(Samples.ICE, Samples.ROCK));
        try (var store = WorldStore.open(save)) {
            store.write(
                    SaveBatch.builder()
                            .meta(Samples.WORLD)
                            .put(Samples.with(once, 200, 9, 9, 2))
                            .build());
            store.writeChunks(List.of(once), 1);
            assertThrows(SaveException.class, () -> store.bind(bare));
            store.writeChunks(List.of(plain), 1);
        }
        try (var store = WorldStore.open(save)) {
            store.bind(bare);
            Samples.assertHolds(store, List.of(plain));
            // This delta has other ids than the chunk under it.
            Chunk icy = Samples.with(store.readChunk(at(0)).orElseThrow(), 1, 2, 3, 1);
            store.writeChunks(List.of(icy), 1);
            Samples.assertHolds(store, List.of(icy));
            store.consolidate();
            Samples.assertHolds(store, List.of(icy));
        }
    }
}

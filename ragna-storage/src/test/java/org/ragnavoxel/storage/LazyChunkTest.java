package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.LazyBlocks;

/** Chunks whose unedited voxels are generated on demand, and let go again. */
class LazyChunkTest {
    private static final ChunkCoord PLACE = new ChunkCoord(-1, 0, 2);
    private static final Palette PALETTE =
            Palette.of(Material.of("rock", 0x808080), Material.of("gold", 0xFFCC00));

    private record Copies(Grid cells, Runnable onRead) implements LazyBlocks.Source {
        @Override
        public int classify(Box bricks) {
            return Bricks.MIXED;
        }

        @Override
        public Grid read(Box bricks) {
            onRead.run();
            return cells.slice(bricks);
        }

        @Override
        public Grid approximate(Box bricks) {
            throw new AssertionError();
        }

        @Override
        public void requireRoom(boolean toSave) {}

        @Override
        public void failed(RuntimeException cause) {}

        @Override
        public void grown(long bytes) {}
    }

    @Test
    void aChunkThatIsTrimmedWhileASaveCompletesItIsStillProven() {
        Grid ground = new VolumeBuilder(PALETTE, Region.ofChunk(PLACE, 0)).fill(1).build().grid();
        var reads = new AtomicInteger();
        var lazy = new AtomicReference<LazyBlocks>();
        Runnable trimOnce =
                () -> {
                    if (reads.incrementAndGet() == 10) {
                        Objects.requireNonNull(lazy.get()).forget();
                    }
                };
        var blocks = new LazyBlocks(ground.bricks(), new Copies(ground, trimOnce));
        lazy.set(blocks);
        blocks.grid().complete(Assertions::fail);
        assertFalse(blocks.isComplete());
        assertTrue(blocks.isProven(), "Otherwise the save gets coarse cells");
    }

    @Test
    void aLaterCommitReadsOnlyAroundItsChanges(@TempDir Path folder) {
        VolumeBuilder expected = new VolumeBuilder(PALETTE, Region.ofChunk(PLACE, 0));
        expected.fillBox(-1024, 0, 2048, 0, 301, 3072, 1);
        VoxelVolume ground = expected.build();
        var reads = new AtomicInteger();
        Chunk chunk =
                Chunk.of(
                        ground.with(
                                new LazyBlocks(
                                                ground.grid().bricks(),
                                                new Copies(ground.grid(), reads::incrementAndGet))
                                        .grid()));
        try (var store = WorldStore.open(folder)) {
            store.writeChunks(List.of(chunk), 1);
            for (int i = 1; i <= 3; i++) {
                chunk.trimMemory();
                reads.set(0);
                chunk =
                        chunk.with(
                                chunk.voxels().toBuilder()
                                        .set(-300 * i, 310, 2100 + 200 * i, 2)
                                        .build());
                expected.set(-300 * i, 310, 2100 + 200 * i, 2);
                store.writeChunks(List.of(chunk), 1);
                assertTrue(reads.get() <= 4, reads + " of 64 columns were generated");
            }
        }
        try (var store = WorldStore.open(folder)) {
            for (int level = 0; level <= 6; level++) {
                assertEquals(Chunk.of(expected.build()).atLevel(level), store.read(PLACE, level));
            }
        }
    }
}

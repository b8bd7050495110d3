package org.ragnavoxel.streaming;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.SaveBatch;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.LazyBlocks;

/** A commit of more new chunks than a streamer that is short of memory can keep. */
final class PartialChunksTest {
    private static final int CHUNKS = 40;
    private static final int ROCK = 1;
    private static final int ROUGH = 2;
    private static final Palette PALETTE =
            Palette.of(Material.of("rock", 0x808080), Material.of("rough", 0x404040));
    private static final ChunkCoord FRAGILE = new ChunkCoord(7, 0, 0);

    private final AtomicInteger reads = new AtomicInteger();
    private final List<RuntimeException> reported = new ArrayList<>();
    private final PartialChunks partial = new PartialChunks(reported::add, () -> true);
    private final Map<ChunkCoord, Integer> stored = new HashMap<>();
    private final SaveBatch batch =
            SaveBatch.builder()
                    .putAll(IntStream.range(0, CHUNKS).mapToObj(this::chunkAt).toList())
                    .build();
    private volatile boolean failing;

    private final class Rock implements LazyBlocks.Source {
        private final ChunkCoord coord;

        Rock(ChunkCoord coord) {
            this.coord = coord;
        }

        @Override
        public int classify(Box bricks) {
            return Bricks.MIXED;
        }

        @Override
        public Grid read(Box bricks) {
            if (failing && coord.equals(FRAGILE)) {
                throw new IllegalStateException("No rock here");
            }
            reads.incrementAndGet();
            return filled(coord, ROCK).grid().slice(bricks);
        }

        @Override
        public Grid approximate(Box bricks) {
            return filled(coord, ROUGH).grid().slice(bricks);
        }

        @Override
        public void requireRoom(boolean toSave) {}

        @Override
        public void failed(RuntimeException cause) {}

        @Override
        public void grown(long bytes) {}
    }

    @Test
    void eachIsGeneratedOnce() {
        partial.prepare(batch.chunks());
        batch.chunks().forEach(Chunk::trimMemory);
        partial.write(batch, this::store);
        assertEquals(CHUNKS, stored.size());
        assertEquals(Set.of(ROCK), Set.copyOf(stored.values()));
        assertEquals(CHUNKS, reads.get());
    }

    @Test
    void aFailingSourceCostsOnlyTheDetailOfItsChunk() {
        failing = true;
        partial.write(batch, this::store);
        assertEquals(CHUNKS, stored.size());
        assertEquals(ROUGH, stored.remove(FRAGILE));
        assertEquals(Set.of(ROCK), Set.copyOf(stored.values()));
        assertEquals(Set.of(FRAGILE), partial.approximated());
        assertEquals(1, reported.size());
    }

    @Test
    void aFailingStoreIsHeardOf() {
        assertThrows(
                UnsupportedOperationException.class,
                () ->
                        partial.write(
                                batch,
                                _ -> {
                                    throw new UnsupportedOperationException();
                                }));
    }

    private void store(SaveBatch given) {
        for (Chunk chunk : given.chunks()) {
            stored.put(chunk.coord(), chunk.voxels().grid().blockAt(0).uniformId());
        }
    }

    /** At the level of bricks a chunk is generated in one call. */
    private static VoxelVolume filled(ChunkCoord coord, int id) {
        return new VolumeBuilder(PALETTE, Region.ofChunk(coord, 3)).fill(id).build();
    }

    private Chunk chunkAt(int x) {
        var coord = new ChunkCoord(x, 0, 0);
        VoxelVolume cells = filled(coord, ROCK);
        return Chunk.of(cells.with(new LazyBlocks(cells.grid().bricks(), new Rock(coord)).grid()));
    }
}

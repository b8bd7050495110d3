package org.ragnavoxel.voxel.chunks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.voxel.DenseVolume.PALETTE;

import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.DenseVolume;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

class ChunkTest {
    private static final ChunkCoord COORD = new ChunkCoord(-1, 0, -1);

    /** Scribbles on the corner of a chunk that {@link #assertSameCorner} looks at. */
    private static VoxelVolume scribbled(VolumeBuilder builder, Random random) {
        new DenseVolume(Region.cube(builder.region().level(), -96, 0, -96, 96))
                .scribble(builder, random);
        return builder.build();
    }

    private static void assertSameCorner(VoxelVolume expected, VoxelVolume actual) {
        assertEquals(expected.region(), actual.region());
        int edge = Math.min(100, expected.region().sizeX());
        Box.cube(-edge, 0, -edge, edge)
                .forEach((x, y, z) -> assertEquals(expected.get(x, y, z), actual.get(x, y, z)));
    }

    @Property(tries = 10, seed = "1")
    void aChangedChunksLevelsAreItsVoxelsCoarsened(@ForAll long seed) {
        var random = new Random(seed);
        int finest = random.nextInt(7);
        Chunk chunk =
                Chunk.of(
                        scribbled(
                                new VolumeBuilder(PALETTE, Region.ofChunk(COORD, finest)), random));
        chunk.atLevel(7);
        chunk = chunk.with(scribbled(chunk.voxels().toBuilder(), random));
        for (int level = finest; level <= 7; level++) {
            assertSameCorner(chunk.voxels().coarsen(level), chunk.atLevel(level));
        }
    }

    @Property(tries = 8, seed = "2")
    void theMemoryStoreGivesBackEveryLevel(@ForAll long seed) {
        var random = new Random(seed);
        int finest = random.nextInt(7);
        Chunk chunk =
                Chunk.of(
                        scribbled(
                                new VolumeBuilder(PALETTE, Region.ofChunk(COORD, finest)), random));
        ChunkStore store = ChunkStore.inMemory();
        store.write(SaveBatch.builder().put(chunk).build());
        long bytes = store.memoryBytes();
        store.write(SaveBatch.builder().put(chunk).build());
        assertEquals(bytes, store.memoryBytes());
        assertEquals(Set.of(COORD), store.chunks());
        for (int level = finest; level <= 6; level++) {
            assertSameCorner(chunk.atLevel(level), store.read(COORD, level));
        }
    }

    @Test
    void atAFinerLevelEachCellIsACube() {
        var random = new Random(3);
        for (int finest : new int[] {1, 2, 4, 6}) {
            VoxelVolume cells =
                    scribbled(new VolumeBuilder(PALETTE, Region.ofChunk(COORD, finest)), random);
            ChunkStore store = ChunkStore.inMemory();
            store.write(SaveBatch.builder().put(Chunk.of(cells)).build());
            for (int level = Math.max(0, finest - 4); level < finest; level++) {
                VoxelVolume finer = store.read(COORD, level);
                assertEquals(Region.ofChunk(COORD, level), finer.region());
                int shift = finest - level;
                int edge = Math.min(100 << shift, finer.region().sizeX());
                for (int i = 0; i < 20_000; i++) {
                    int x = -1 - random.nextInt(edge);
                    int y = random.nextInt(edge);
                    int z = -1 - random.nextInt(edge);
                    assertEquals(cells.get(x >> shift, y >> shift, z >> shift), finer.get(x, y, z));
                }
            }
        }
    }

    @Test
    void aChangeRedoesOnlyWhatIsAboveItAndTheStorePacksIt() {
        Chunk chunk =
                Chunk.of(
                        new VolumeBuilder(PALETTE, Region.ofChunk(COORD, 0))
                                .fillHeights(
                                        (x, z) -> 1 + 0.4 * Math.sin(x) * Math.cos(z), Layers.of(1))
                                .build());
        VoxelVolume before = chunk.atLevel(1);
        VoxelVolume after =
                chunk.with(chunk.voxels().toBuilder().set(-1, 0, -1, 0).build()).atLevel(1);
        assertSame(before.grid().block(-2, 0, -1), after.grid().block(-2, 0, -1));

        ChunkStore store = ChunkStore.inMemory();
        store.write(SaveBatch.builder().put(chunk).build());
        assertTrue(store.memoryBytes() < chunk.voxels().bytes() / 3);
    }

    @Test
    void aChunkFillsACellThatIsLargerThanItself() {
        Chunk chunk =
                Chunk.of(
                        new VolumeBuilder(PALETTE, Region.ofChunk(COORD, 0))
                                .set(-9, 9, -9, 5)
                                .build());
        for (int level = 8; level <= 16; level++) {
            var out = new VolumeBuilder(PALETTE, Region.cube(level, -8, -8, -8, 16));
            chunk.copyTo(out);
            assertEquals(5, out.build().get(-1, 0, -1));
            assertEquals(0, out.build().get(-1, -1, -1));
        }
    }

    @Test
    void aStoreInMemoryKeepsItsChunksFromAnotherWorld() {
        WorldMeta world = WorldMeta.of(PALETTE).withGenerator(new Generator("hills", 1, 7));
        ChunkStore store = ChunkStore.inMemory();
        store.bind(WorldMeta.of(PALETTE));
        store.bind(world);
        Chunk chunk =
                Chunk.of(new VolumeBuilder(PALETTE, Region.ofChunk(COORD, 6)).fill(2).build());
        store.write(SaveBatch.builder().put(chunk).build());
        for (WorldMeta other :
                List.of(
                        world.withGenerator(new Generator("hills", 1, 8)),
                        world.withGenerator(new Generator("hills", 2, 7)),
                        world.withSizeChunks(1, 1, 1),
                        world.withPalette(PALETTE.with(Material.of("another", 0))),
                        WorldMeta.of(PALETTE))) {
            String message =
                    assertThrows(IllegalArgumentException.class, () -> store.bind(other))
                            .getMessage();
            assertTrue(message.startsWith("The store holds chunks of"), message);
            assertEquals(world, store.readMeta().orElseThrow());
        }
        store.bind(world);
        assertEquals(2, store.read(COORD, 6).uniformId());
    }

    @Test
    void onlyAWholeChunkWillDo() {
        VoxelVolume part = new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 64)).build();
        assertThrows(IllegalArgumentException.class, () -> Chunk.of(part));
        Chunk coarse = Chunk.of(new VolumeBuilder(PALETTE, Region.ofChunk(COORD, 6)).build());
        assertThrows(IllegalArgumentException.class, () -> coarse.with(part));
    }
}

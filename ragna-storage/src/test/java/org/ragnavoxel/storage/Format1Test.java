package org.ragnavoxel.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/**
 * Opens a save that format 1 wrote. Never write format-1.zip anew: a later format adds a fixture of
 * its own. It holds a replaced and a deleted chunk, and chunks written with two orders of palette.
 */
class Format1Test {
    static final Material LAVA =
            Material.builder("lava")
                    .colour(0xFF4000)
                    .colourVariation(0.25f)
                    .roughness(0.5f)
                    .metalness(0.125f)
                    .emission(8)
                    .density(2600)
                    .kind(Material.Kind.LIQUID)
                    .build();
    static final WorldMeta WORLD =
            Samples.WORLD
                    .withPalette(Palette.of(LAVA, Samples.ICE, Samples.ROCK, Samples.TURF))
                    .withSizeChunks(4, 5, 6);

    /** What the coarse levels held when they were written, whatever coarsening does today. */
    private static final long COARSE_HASH = -3480453527904742506L;

    static List<Chunk> chunks() {
        var lava = new VolumeBuilder(WORLD.palette(), Region.ofChunk(new ChunkCoord(3, 4, 5), 0));
        return List.of(
                Samples.chunk(new ChunkCoord(-1, 0, 2_000_000), 0, 1),
                Samples.chunk(new ChunkCoord(0, -3, 1), 3, 2),
                Samples.chunk(new ChunkCoord(1, 2, -1), 6, 1),
                Chunk.of(lava.fill(1).build()));
    }

    @Test
    void opensWholeAndCanBeWrittenTo(@TempDir Path save) throws IOException {
        Folders.unzip(Format1Test.class.getResourceAsStream("format-1.zip"), save);
        assertEquals(List.of(), WorldStore.check(save).problems());
        List<Chunk> chunks = new ArrayList<>(chunks());
        try (var store = WorldStore.open(save)) {
            assertWhole(store);

            store.bind(WORLD);
            chunks.add(Samples.chunk(Samples.at(0), 4, 1));
            store.writeChunks(List.of(chunks.getLast()), 1);
            store.consolidate();
            Samples.assertHolds(store, chunks);
        }
        assertTrue(WorldStore.check(save).isSound());
    }

    static void assertWhole(WorldStore store) {
        List<Chunk> chunks = chunks();
        assertEquals(WORLD, store.readMeta().orElseThrow());
        assertEquals(Set.of("player", "Tasche 🎒"), store.dataNames());
        assertEquals("here", new String(store.readData("player").orElseThrow(), UTF_8));
        assertEquals("rope", new String(store.readData("Tasche 🎒").orElseThrow(), UTF_8));
        Samples.assertHolds(store, chunks);
        assertEquals(COARSE_HASH, coarseHash(store, chunks.getFirst().coord()));
    }

    /** Hashes 32³ cells in the middle of each level, where the noise is. */
    private static long coarseHash(WorldStore store, ChunkCoord coord) {
        long hash = 0;
        for (int level = 1; level <= 6; level++) {
            VoxelVolume cells = store.read(coord, level);
            Region all = cells.region();
            int edge = Math.min(32, all.sizeX());
            int skip = (all.sizeX() - edge) / 2;
            for (int i = 0; i < edge * edge * edge; i++) {
                int x = all.minX() + skip + i % edge;
                int y = all.minY() + skip + i / edge % edge;
                int z = all.minZ() + skip + i / edge / edge;
                hash = 31 * hash + cells.get(x, y, z);
            }
        }
        return hash;
    }
}

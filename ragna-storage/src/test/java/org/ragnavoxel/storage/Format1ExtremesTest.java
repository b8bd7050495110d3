package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.Generator;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/**
 * Opens four saves of format 1 that hold what the one of {@link Format1Test} does not. Never write
 * format-1-extremes.zip anew.
 */
class Format1ExtremesTest {
    /** Ids past a byte, and enough for a brick in which every cell has its own. */
    static final Palette WIDE =
            Palette.of(
                    IntStream.rangeClosed(1, 600).mapToObj(Format1ExtremesTest::material).toList());

    static final WorldMeta ENDLESS =
            WorldMeta.of(Palette.of()).withGenerator(new Generator("дюны", 1, Long.MIN_VALUE));
    static final WorldMeta SCENE = WorldMeta.of(Palette.of(material(1))).withSizeChunks(1, 2, 300);

    /** The save also holds a replaced value of "bytes", and one of a name that was deleted. */
    static final Map<String, byte[]> DATA =
            Map.of(
                    "empty",
                    new byte[0],
                    "bytes",
                    everyByte(),
                    "a/b+c %*~." + "é".repeat(245),
                    new byte[] {7});

    private static final int LIMIT = 1 << 21;

    @TempDir private static Path saves;

    /** Every property is given, so that the fixture does not depend on a default. */
    private static Material material(int id) {
        return Material.builder("m" + id)
                .colour(id)
                .colourVariation(0)
                .roughness(1)
                .metalness(0)
                .emission(0)
                .density(id)
                .kind(Material.Kind.OPAQUE)
                .build();
    }

    private static byte[] everyByte() {
        byte[] bytes = new byte[256];
        IntStream.range(0, bytes.length).forEach(i -> bytes[i] = (byte) i);
        return bytes;
    }

    /** One of air, two in the world's corners, and one of each level between. */
    static List<Chunk> chunks() {
        List<Chunk> chunks = new ArrayList<>();
        chunks.add(
                Chunk.of(
                        new VolumeBuilder(WIDE, Region.ofChunk(new ChunkCoord(0, 0, 0), 0))
                                .build()));
        chunks.add(bricks(new ChunkCoord(-LIMIT, -LIMIT, -LIMIT), 6));
        chunks.add(bricks(new ChunkCoord(LIMIT - 1, LIMIT - 1, LIMIT - 1), 5));
        for (int level = 1; level <= 4; level++) {
            chunks.add(bricks(new ChunkCoord(level, -level, 1), level));
        }
        return chunks;
    }

    /** Sixteen bricks, or all eight, with the fewest and the most ids for 2 to 9 planes. */
    private static Chunk bricks(ChunkCoord coord, int level) {
        Region region = Region.ofChunk(coord, level);
        var out = new VolumeBuilder(WIDE, region);
        int edge = Math.min(region.sizeX() / 8, 4);
        for (int brick = 0; brick < Math.min(edge * edge * edge, 16); brick++) {
            int most = 512 >> (brick % 8);
            int ids = brick < 8 ? most : most / 2 + 1;
            for (int cell = 0; cell < 512; cell++) {
                out.set(
                        region.maxX() - 1 - 8 * (brick % edge) - (cell & 7),
                        region.minY() + 8 * (brick / edge / edge) + (cell >> 6),
                        region.minZ() + 8 * (brick / edge % edge) + ((cell >> 3) & 7),
                        600 - (cell * 7 + brick) % 512 % ids);
            }
        }
        return Chunk.of(out.build());
    }

    @BeforeAll
    static void unzip() throws IOException {
        Folders.unzip(
                Format1ExtremesTest.class.getResourceAsStream("format-1-extremes.zip"), saves);
    }

    private static WorldStore open(String name) {
        assertEquals(List.of(), WorldStore.check(saves.resolve(name)).problems());
        return WorldStore.open(saves.resolve(name));
    }

    @Test
    void aSaveWithNoArrayYet() {
        try (var store = open("empty")) {
            assertEquals(Optional.empty(), store.readMeta());
            assertEquals(Set.of(), store.chunks());
        }
    }

    @Test
    void aGeneratorAloneAndASizeAlone() {
        try (var endless = open("endless");
                var scene = open("scene")) {
            assertEquals(Optional.of(ENDLESS), endless.readMeta());
            assertEquals(Optional.of(SCENE), scene.readMeta());
        }
    }

    @Test
    void everyLevelEveryNumberOfPlanesAndOddData() {
        try (var store = open("wide")) {
            assertEquals(Optional.of(WorldMeta.of(WIDE)), store.readMeta());
            Samples.assertHolds(store, chunks());
            assertEquals(DATA.keySet(), store.dataNames());
            DATA.forEach(
                    (name, bytes) -> assertArrayEquals(bytes, store.readData(name).orElseThrow()));
        }
    }
}

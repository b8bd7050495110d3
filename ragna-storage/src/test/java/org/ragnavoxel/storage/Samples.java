package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.IntStream;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.Generator;
import org.ragnavoxel.voxel.chunks.WorldMeta;

/**
 * Chunks that follow from a number alone. The fixture holds some, so they must stay as they are.
 */
public final class Samples {
    public static final Material ROCK = Material.of("rock", 0x808080);
    public static final Material TURF = Material.of("turf", 0x408020);
    public static final Material ICE =
            Material.builder("Eis ❄ 🧊").colour(0xC0E0FF).kind(Material.Kind.TRANSLUCENT).build();
    public static final Palette PALETTE = Palette.of(ROCK, TURF, ICE);
    public static final Generator GENERATOR = new Generator("test:hills", 3, -7);
    public static final WorldMeta WORLD = WorldMeta.of(PALETTE).withGenerator(GENERATOR);

    private Samples() {}

    public static ChunkCoord at(int index) {
        return new ChunkCoord(index % 7 - 3, index / 7 % 3 - 1, index / 21 - 1);
    }

    /** Rock up to the middle, with a patch of noise of up to 40 cells a side on it. */
    public static Chunk chunk(ChunkCoord coord, int level, int version) {
        Region region = Region.ofChunk(coord, level);
        int middle = region.minY() + region.sizeY() / 2;
        int x = region.minX() + Math.max(0, region.sizeX() / 2 - 19);
        int z = region.minZ() + Math.max(0, region.sizeZ() / 2 - 19);
        var out = new VolumeBuilder(PALETTE, region);
        out.fillBox(
                region.minX(),
                region.minY(),
                region.minZ(),
                region.maxX(),
                middle,
                region.maxZ(),
                1);
        out.map(
                x,
                middle - 3,
                z,
                x + 40,
                middle + 3,
                z + 40,
                (i, j, k, _) -> noise(i, j, k, version));
        return Chunk.of(out.build());
    }

    public static List<Chunk> chunks(int count, int level, int version) {
        return IntStream.range(0, count).mapToObj(i -> chunk(at(i), level, version)).toList();
    }

    /** Returns 0 to 3. */
    static int noise(int x, int y, int z, int version) {
        int mixed = (x * 73_856_093) ^ (y * 19_349_663) ^ (z * 83_492_791) ^ (version * 1_000_003);
        mixed *= 0x9E3779B1;
        return ((mixed ^ (mixed >>> 15)) * 0x85EBCA6B) >>> 30;
    }

    /** Compares every cell by its material's name, skipping whole cubes of one material. */
    public static void assertSameCells(VoxelVolume expected, VoxelVolume actual) {
        assertEquals(expected.region(), actual.region());
        assertSameCells(expected, actual, expected.region());
    }

    private static void assertSameCells(VoxelVolume expected, VoxelVolume actual, Region cube) {
        int left = expected.slice(cube).uniformId();
        int right = actual.slice(cube).uniformId();
        int edge = cube.sizeX();
        if (left != VoxelVolume.MIXED && right != VoxelVolume.MIXED) {
            assertEquals(name(expected, left), name(actual, right), cube::toString);
        } else if (edge > 8) {
            for (int i = 0; i < 8; i++) {
                int x = cube.minX() + (i & 1) * edge / 2;
                int y = cube.minY() + ((i >> 1) & 1) * edge / 2;
                int z = cube.minZ() + (i >> 2) * edge / 2;
                assertSameCells(expected, actual, Region.cube(cube.level(), x, y, z, edge / 2));
            }
        } else {
            for (int i = 0; i < 512; i++) {
                int x = cube.minX() + (i & 7);
                int y = cube.minY() + ((i >> 3) & 7);
                int z = cube.minZ() + (i >> 6);
                assertEquals(
                        name(expected, expected.get(x, y, z)),
                        name(actual, actual.get(x, y, z)),
                        cube::toString);
            }
        }
    }

    public static void assertHolds(WorldStore store, List<Chunk> chunks) {
        assertEquals(chunks.size(), store.chunks().size());
        for (Chunk chunk : chunks) {
            assertSameCells(chunk.voxels(), store.readChunk(chunk.coord()).orElseThrow().voxels());
        }
    }

    private static String name(VoxelVolume cells, int id) {
        return id == Palette.AIR ? "" : cells.palette().material(id).name();
    }
}

package org.ragnavoxel.storage;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.ragnavoxel.storage.internal.codec.FormatException;
import org.ragnavoxel.storage.internal.codec.Output;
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

    /** Returns a chunk with one cell changed, which is given from its lowest corner. */
    public static Chunk with(Chunk chunk, int x, int y, int z, int id) {
        Region region = chunk.voxels().region();
        VolumeBuilder out = chunk.voxels().toBuilder();
        out.set(region.minX() + x, region.minY() + y, region.minZ() + z, id);
        return chunk.with(out.build());
    }

    /** Returns a copy of some bytes with a few changed, among the first so many. */
    public static byte[] mutate(byte[] whole, int within, Random random) {
        byte[] bytes = whole.clone();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            int at = random.nextInt(within - 3);
            switch (random.nextInt(3)) {
                case 0 -> bytes[at] = (byte) (bytes[at] ^ (1 << random.nextInt(8)));
                case 1 -> bytes[at] = (byte) random.nextInt();
                default ->
                        ByteBuffer.wrap(bytes)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .putInt(
                                        at,
                                        List.of(-1, 0, Integer.MAX_VALUE, 50_000_000)
                                                .get(random.nextInt(4)));
            }
        }
        return bytes;
    }

    /** Makes the checksum at the end of some bytes right again. */
    public static byte[] reseal(byte[] bytes) {
        int end = bytes.length - 4;
        ByteBuffer.wrap(bytes)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(end, Output.crc(bytes, 0, end));
        return bytes;
    }

    /** Something that decodes bytes. */
    public interface Decoder {
        void decode(byte[] bytes) throws FormatException;
    }

    /**
     * Checks that each mutation is refused or decoded in little memory, and that many are refused.
     */
    public static void assertWithstandsMutation(byte[] whole, long seed, Decoder decoder)
            throws FormatException {
        decoder.decode(whole);
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        var random = new Random(seed);
        int refused = 0;
        for (int i = 0; i < 2000; i++) {
            byte[] bytes =
                    mutate(whole, i % 2 == 0 ? whole.length : Math.min(whole.length, 130), random);
            long allocated = threads.getCurrentThreadAllocatedBytes();
            try {
                decoder.decode(bytes);
            } catch (FormatException _) {
                refused++;
            }
            assertTrue(threads.getCurrentThreadAllocatedBytes() - allocated < 4 << 20);
        }
        assertTrue(refused > 400, "Refused " + refused);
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

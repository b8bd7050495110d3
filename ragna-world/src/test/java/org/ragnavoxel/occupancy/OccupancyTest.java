package org.ragnavoxel.occupancy;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.ChunkBounds;
import org.ragnavoxel.voxel.query.VoxelReader;

class OccupancyTest {
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("rock", 0x808080),
                    Material.builder("water").kind(Material.Kind.LIQUID).build(),
                    Material.builder("glass").kind(Material.Kind.TRANSLUCENT).build(),
                    Material.of("soil", 0x604020),
                    Material.of("turf", 0x208020));

    /** The eight chunks around a corner, readable on the thread that made them alone. */
    private static final class World implements VoxelReader {
        final Map<ChunkCoord, VoxelVolume> chunks = new HashMap<>();
        final Thread owner = Thread.currentThread();
        final int corner;

        World(int cornerChunk) {
            corner = cornerChunk;
        }

        @Override
        public Palette palette() {
            return PALETTE;
        }

        @Override
        public VoxelVolume chunkAt(int x, int y, int z) {
            assertSame(owner, Thread.currentThread());
            return chunks.get(new ChunkCoord(x, y, z));
        }

        @Override
        public ChunkBounds chunkBounds() {
            int min = corner - 1;
            return new ChunkBounds(min, min, min, min + 2, min + 2, min + 2);
        }
    }

    /** The ids of the part of a chunk that is not all air. */
    private record Dense(int level, Box cells, List<Integer> ids) {}

    @Property(tries = 6, seed = "1")
    void agreesWithADenseArrayAtEveryLevel(@ForAll long seed) {
        var random = new Random(seed);
        var world = new World(random.nextInt(-1, 2) * 1_875_000);
        List<Dense> parts = new ArrayList<>();
        for (int octant = 0; octant < 8; octant++) {
            if (random.nextInt(5) > 0) {
                parts.add(scribble(world, octant, random));
            }
        }
        for (int level = 0; level <= 16; level++) {
            int middle = ((world.corner << 10) >> level) & ~7;
            var region =
                    new Region(
                            level,
                            middle - 8 * random.nextInt(6),
                            middle - 8 * random.nextInt(6),
                            middle - 8 * random.nextInt(6),
                            middle + 8 * random.nextInt(1, 6),
                            middle + 8 * random.nextInt(1, 6),
                            middle + 8 * random.nextInt(1, 6));
            byte[] expected = model(parts, region);
            try (Arena arena = random.nextBoolean() ? Arena.ofConfined() : Arena.ofShared()) {
                MemorySegment out = arena.allocate(expected.length + 1L).fill((byte) 77);
                Occupancy.compute(world, region, out);
                byte[] found = out.asSlice(0, expected.length).toArray(JAVA_BYTE);
                assertArrayEquals(expected, found, region.toString());
                assertEquals(77, out.get(JAVA_BYTE, expected.length));
            }
        }
    }

    private static Dense scribble(World world, int octant, Random random) {
        int level = random.nextBoolean() ? 0 : random.nextInt(7);
        int[] below = {octant & 1, (octant >> 1) & 1, octant >> 2};
        var chunk =
                new ChunkCoord(
                        world.corner - below[0], world.corner - below[1], world.corner - below[2]);
        int edge = Math.min(72, 1024 >> level);
        int middle = (world.corner << 10) >> level;
        Box cells =
                Box.cube(
                        middle - below[0] * edge,
                        middle - below[1] * edge,
                        middle - below[2] * edge,
                        edge);
        var builder = new VolumeBuilder(PALETTE, Region.ofChunk(chunk, level));
        List<Integer> ids = new ArrayList<>(Collections.nCopies(cells.count(), 0));
        for (int stroke = 0, strokes = random.nextInt(1, 60); stroke < strokes; stroke++) {
            int id = random.nextInt(PALETTE.size());
            int size = random.nextInt(1, 2 + edge / (1 + stroke / 8));
            Box box =
                    stroke == 0
                            ? cells
                            : Box.cube(
                                            random.nextInt(cells.minX(), cells.maxX()) - size / 2,
                                            random.nextInt(cells.minY(), cells.maxY()) - size / 2,
                                            random.nextInt(cells.minZ(), cells.maxZ()) - size / 2,
                                            size)
                                    .intersect(cells);
            builder.fillBox(
                    box.minX(), box.minY(), box.minZ(), box.maxX(), box.maxY(), box.maxZ(), id);
            box.forEach((x, y, z) -> ids.set(cells.indexOf(x, y, z), id));
        }
        world.chunks.put(chunk, builder.build());
        return new Dense(level, cells, ids);
    }

    private static byte[] model(List<Dense> parts, Region region) {
        int level = region.level();
        long[] voxels = new long[(int) Occupancy.bytes(region)];
        var wanted =
                new Box(
                        region.minX(),
                        region.minY(),
                        region.minZ(),
                        region.maxX(),
                        region.maxY(),
                        region.maxZ());
        for (Dense part : parts) {
            // Both are made of cubes of the finer of their two levels.
            int fine = Math.min(level, part.level());
            int toData = part.level() - fine;
            int toCell = level - fine;
            Box cubes = part.cells().scaled(1 << toData);
            (toCell == 0 ? cubes.intersect(wanted) : cubes)
                    .forEach(
                            (x, y, z) -> {
                                int at =
                                        part.cells().indexOf(x >> toData, y >> toData, z >> toData);
                                int i = (x >> toCell) - region.minX();
                                int j = (y >> toCell) - region.minY();
                                int k = (z >> toCell) - region.minZ();
                                if (PALETTE.isOpaque(part.ids().get(at))
                                        && wanted.contains(x >> toCell, y >> toCell, z >> toCell)) {
                                    voxels[(k * region.sizeY() + j) * region.sizeX() + i] +=
                                            1L << (3 * fine);
                                }
                            });
        }
        byte[] coverage = new byte[voxels.length];
        for (int i = 0; i < voxels.length; i++) {
            double share = voxels[i] / Math.pow(8, level);
            long rounded = Math.round(255 * share);
            coverage[i] = (byte) (share % 1 == 0 ? rounded : Math.clamp(rounded, 1, 254));
        }
        return coverage;
    }

    @Test
    void aLargeRegionIsTheSameWhateverTheSegmentAndTheWorkers() {
        var world = new World(1);
        var chunk = new ChunkCoord(0, 0, 0);
        Region whole = Region.ofChunk(chunk, 0);
        world.chunks.put(chunk, new VolumeBuilder(PALETTE, whole).fillBelow(513 / 64.0, 1).build());
        Region region = Region.cube(2, -8, -8, -8, 272);
        var heap = MemorySegment.ofArray(new byte[(int) Occupancy.bytes(region)]);
        try (Arena arena = Arena.ofConfined();
                var one = new JobSystem(1);
                var four = new JobSystem(4)) {
            MemorySegment confined = arena.allocate(heap.byteSize());
            Occupancy.compute(world, region, heap, one);
            Occupancy.compute(world, region, confined, four);
            assertEquals(-1, heap.mismatch(confined));
        }
        assertEquals((byte) 255, heap.get(JAVA_BYTE, Occupancy.offsetOf(region, 255, 127, 3)));
        assertEquals(64, heap.get(JAVA_BYTE, Occupancy.offsetOf(region, 255, 128, 3)));
        assertEquals(0, heap.get(JAVA_BYTE, Occupancy.offsetOf(region, 256, 127, 3)));
    }

    @Test
    void aRegionPastTheEndOfTheWorldIsEmpty() {
        byte[] out = new byte[512];
        out[5] = 1;
        Region beyond = Region.cube(16, 1 << 16, 0, 0, 8);
        Occupancy.compute(new World(0), beyond, MemorySegment.ofArray(out));
        assertArrayEquals(new byte[512], out);
    }

    @Test
    void aSegmentThatCannotBeWrittenIsRefused() {
        var world = new World(0);
        Region region = Region.cube(0, 0, 0, 0, 8);
        var small = MemorySegment.ofArray(new byte[511]);
        var readOnly = MemorySegment.ofArray(new byte[512]).asReadOnly();
        Class<IllegalArgumentException> refusal = IllegalArgumentException.class;
        assertTrue(
                assertThrows(refusal, () -> Occupancy.compute(world, region, small))
                        .getMessage()
                        .contains("512 bytes"));
        assertTrue(
                assertThrows(refusal, () -> Occupancy.compute(world, region, readOnly))
                        .getMessage()
                        .contains("read-only"));
        MemorySegment freed;
        try (Arena arena = Arena.ofConfined()) {
            freed = arena.allocate(512);
        }
        assertThrows(IllegalStateException.class, () -> Occupancy.compute(world, region, freed));
    }
}

package org.ragnavoxel.occupancy.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.MemorySegment;
import java.util.Random;
import java.util.function.IntPredicate;
import org.joml.Vector3i;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.occupancy.Occupancy;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.mesh.BlockMask;

class OccupancyTreeTest {
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("rock", 0x808080),
                    Material.of("soil", 0x604020),
                    Material.builder("water").kind(Material.Kind.LIQUID).build());

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
    void aTreeHoldsWhatOccupancyMeasuresCellByCell(int seed) {
        var random = new Random(seed);
        var builder = new OccupancyTree();
        try (var scene = new VoxelScene(PALETTE, 1, 1, 1)) {
            scene.fillBox(new Vector3i(), new Vector3i(128), seed % 2);
            for (int i = 0; i < 4 * (seed / 2); i++) {
                var centre =
                        new Vector3i(
                                random.nextInt(64, 128), random.nextInt(64), random.nextInt(64));
                scene.fillSphere(centre, random.nextInt(1, 30), random.nextInt(4));
            }
            Region region = Region.cube(0, 64, 0, 0, 64);
            byte[] coverage = new byte[64 * 64 * 64];
            Occupancy.compute(scene, region, MemorySegment.ofArray(coverage));
            VoxelVolume chunk = scene.chunkAt(0, 0, 0);
            VoxelVolume cells = chunk == null ? new VolumeBuilder(PALETTE, region).build() : chunk;
            var opaque = new BlockMask();
            opaque.select(cells.grid().block(1, 0, 0), new int[] {0, 1, 1, 0}, 0);
            long[] tree = builder.of(opaque, 0);
            for (int i = 0; i < coverage.length; i++) {
                assertEquals(coverage[i] != 0, isSolid(tree, cellAt(i)));
            }
            assertBounds(OccupancyTree.bounds(tree, 0), i -> coverage[i] != 0);
        }
    }

    /** Checks that bounds are the smallest around some of a section's cells. */
    static void assertBounds(long bounds, IntPredicate occupied) {
        int[] low = {64, 64, 64};
        int[] high = new int[3];
        for (int i = 0; i < 64 * 64 * 64; i++) {
            for (int axis = 0; axis < 3 && occupied.test(i); axis++) {
                low[axis] = Math.min(low[axis], cellAt(i)[axis]);
                high[axis] = Math.max(high[axis], cellAt(i)[axis] + 1);
            }
        }
        for (int axis = 0; axis < 3; axis++) {
            assertEquals(Math.min(low[axis], high[axis]), OccupancyTree.low(bounds, axis));
            assertEquals(high[axis], OccupancyTree.high(bounds, axis));
        }
    }

    static int[] cellAt(int index) {
        return new int[] {index & 63, (index >> 6) & 63, index >> 12};
    }

    static boolean isSolid(long[] tree, int[] cell) {
        int node = 0;
        for (int shift = 4; ; shift -= 2) {
            long bit =
                    1L
                            << (((cell[0] >> shift) & 3)
                                    + 4 * ((cell[2] >> shift) & 3)
                                    + 16 * ((cell[1] >> shift) & 3));
            if (shift == 0 || (tree[node + 1] & bit) == 0) {
                return (tree[node] & bit) != 0;
            }
            int rank = Long.bitCount(tree[node + 1] & (bit - 1));
            node = shift == 4 ? OccupancyTree.NODE_WORDS * (1 + rank) : (int) tree[node + 2] + rank;
        }
    }
}

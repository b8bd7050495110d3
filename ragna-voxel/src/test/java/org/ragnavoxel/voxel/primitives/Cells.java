package org.ragnavoxel.voxel.primitives;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.ragnavoxel.voxel.DenseVolume.PALETTE;

import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

/** Makes and compares volumes, cell by cell. */
final class Cells {
    private Cells() {}

    static Box cellsOf(Region r) {
        return new Box(r.minX(), r.minY(), r.minZ(), r.maxX(), r.maxY(), r.maxZ());
    }

    static VoxelVolume stamped(Primitive primitive, Region region, int background) {
        var builder = new VolumeBuilder(PALETTE, region).fill(background);
        primitive.rasterise(builder);
        return builder.build();
    }

    /** Compares all the cells of {@code actual}. */
    static void assertSame(VoxelVolume expected, VoxelVolume actual) {
        cellsOf(actual.region())
                .forEach(
                        (x, y, z) -> {
                            if (expected.get(x, y, z) != actual.get(x, y, z)) {
                                fail(
                                        "(%d, %d, %d) of %s is %d, not %d"
                                                .formatted(
                                                        x,
                                                        y,
                                                        z,
                                                        actual,
                                                        actual.get(x, y, z),
                                                        expected.get(x, y, z)));
                            }
                        });
    }

    /**
     * Asserts that coarse cells have the shape of the voxels coarsened, and each an id of its own
     * voxels.
     */
    static void assertStandsFor(VoxelVolume voxels, VoxelVolume coarse) {
        int level = coarse.region().level();
        VoxelVolume truth = voxels.coarsen(level);
        cellsOf(coarse.region())
                .forEach(
                        (x, y, z) -> {
                            int id = coarse.get(x, y, z);
                            if (id != truth.get(x, y, z)) {
                                assertEquals(
                                        PALETTE.isOpaque(truth.get(x, y, z)), PALETTE.isOpaque(id));
                                boolean[] held = {false};
                                Box.cube(x, y, z, 1)
                                        .scaled(1 << level)
                                        .forEach((i, j, k) -> held[0] |= voxels.get(i, j, k) == id);
                                assertTrue(
                                        id != 0 && held[0],
                                        "(%d, %d, %d) of %s is %d".formatted(x, y, z, coarse, id));
                            }
                        });
    }

    static boolean isNear(VoxelVolume volume, int x, int y, int z, int id) {
        for (int i = 0; i < 27; i++) {
            if (volume.get(x + i % 3 - 1, y + i / 3 % 3 - 1, z + i / 9 - 1) == id) {
                return true;
            }
        }
        return false;
    }
}

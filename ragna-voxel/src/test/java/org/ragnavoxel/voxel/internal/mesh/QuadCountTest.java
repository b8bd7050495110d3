package org.ragnavoxel.voxel.internal.mesh;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.voxel.DenseVolume.PALETTE;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.CellMapper;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * The mesher makes at most 5% more quads than binary-greedy-meshing, whose counts for the
 * benchmark's inputs stand here. They are over X and Z from 1 to 248 and Y from 1 to 62.
 */
class QuadCountTest {
    private static final int[] SINES =
            IntStream.range(0, 256)
                    .map(t -> (int) Math.floor(1024 * Math.sin(2 * Math.PI * t / 256) + 0.5))
                    .toArray();

    @Test
    void terrain() {
        assertCounts(
                125_726,
                65_454,
                (x, y, z, _) -> {
                    int h = 32 + ((10 * s(3 * x) + 8 * s(4 * z) + 3 * s(7 * x + 5 * z)) >> 10);
                    return y > h ? 0 : y == h ? 1 : y >= h - 3 ? 2 : 5;
                });
    }

    @Test
    void caves() {
        assertCounts(
                506_076,
                285_250,
                (x, y, z, _) ->
                        s(9 * x + 2 * z) + s(11 * y + 3 * x) + s(7 * z + 4 * y) > 400 ? 0 : 1);
    }

    @Test
    void checker() {
        assertCounts(11_439_744, 11_439_744, (x, y, z, _) -> (x + y + z) & 1);
    }

    private static int s(int t) {
        return SINES[t & 255];
    }

    private static void assertCounts(int faces, int peerQuads, CellMapper input) {
        VoxelVolume slab =
                new VolumeBuilder(PALETTE, new Region(0, 0, 0, 0, 256, 64, 256))
                        .map(0, 0, 0, 256, 64, 256, input)
                        .build();
        var mesher = new Mesher(PALETTE);
        int covered = 0;
        int quads = 0;
        for (int section = 0; section < 16; section++) {
            var key = new SectionKey(0, section & 3, 0, section >> 2);
            int x = 64 * key.x();
            int z = 64 * key.z();
            var counted = new Box(1 - x, 1, 1 - z, 249 - x, 63, 249 - z);
            SectionMesh mesh = mesher.mesh(slab, key);
            for (int i = 0; i < mesh.groupStart(SectionMesh.CAPS); i++) {
                Box cells = MesherTest.cellsOf(mesh.quads()[i]).intersect(counted);
                if (!cells.isEmpty()) {
                    covered += cells.count();
                    quads++;
                }
            }
        }
        assertEquals(faces, covered);
        assertTrue(quads <= 1.05 * peerQuads, quads + " quads");
    }
}

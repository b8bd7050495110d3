package org.ragnavoxel.voxel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.ragnavoxel.voxel.DenseVolume.PALETTE;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CoarseningTest {
    @Property(tries = 50, seed = "1")
    void takesTheHighestOpaqueCellThenTheHighestOfAnyKind(@ForAll long seed) {
        var random = new Random(seed);
        var fine = new DenseVolume(DenseVolume.randomRegion(random));
        var builder = new VolumeBuilder(PALETTE, fine.region);
        fine.scribble(builder, random);

        int level = fine.region.level() + 1;
        var coarse = new DenseVolume(Region.ofBricks(level, fine.region.bricks().touched(1)));
        coarse.region.cells().forEach((x, y, z) -> coarse.set(x, y, z, pick(fine, x, y, z)));
        coarse.assertMatches(builder.build().coarsen(level));
    }

    private static int pick(DenseVolume fine, int x, int y, int z) {
        int other = Palette.AIR;
        for (int i = 0; i < 8; i++) {
            int id = fine.get(2 * x + (i & 1), 2 * y + 1 - (i >> 2), 2 * z + ((i >> 1) & 1));
            if (PALETTE.isOpaque(id)) {
                return id;
            }
            other = other == Palette.AIR ? id : other;
        }
        return other;
    }

    @Test
    void aRoofOneVoxelThickStaysClosed() {
        VoxelVolume roof =
                new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 512))
                        .fillBox(0, 201, 0, 512, 202, 512, 7)
                        .build()
                        .coarsen(Units.BLOCK_LEVEL);
        roof.region().cells().forEach((x, y, z) -> assertEquals(y == 3 ? 7 : 0, roof.get(x, y, z)));
    }

    @Test
    void thinTurfStaysOnTopAtEveryLevel() {
        int turf = 2;
        VoxelVolume hill =
                new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 512))
                        .fillHeights(
                                (x, z) -> 4 + Math.sin(x) + 0.3 * z,
                                Layers.of(1).under(turf, 1.0 / 64))
                        .build();
        for (int level = 1; level <= Units.BLOCK_LEVEL; level++) {
            hill = hill.coarsen(level);
            for (int z = 0; z < hill.region().maxZ(); z++) {
                for (int x = 0; x < hill.region().maxX(); x++) {
                    int y = hill.region().maxY() - 1;
                    while (hill.get(x, y, z) == Palette.AIR) {
                        y--;
                    }
                    assertEquals(turf, hill.get(x, y, z));
                }
            }
        }
    }
}

package org.ragnavoxel.voxel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.ragnavoxel.voxel.DenseVolume.PALETTE;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.internal.storage.Box;

class CoarseningTest {
    @Property(tries = 40, seed = "1")
    void takesTheCellThatRanksFirst(@ForAll long seed) {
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
        int best = -1;
        int id = Palette.AIR;
        for (int i = 0; i < 8; i++) {
            int[] at = {2 * x + (i & 1), 2 * y + (i >> 2), 2 * z + ((i >> 1) & 1)};
            int rank = rank(fine, at[0], at[1], at[2]);
            if (rank > best) {
                best = rank;
                id = fine.get(at[0], at[1], at[2]);
            }
        }
        return id;
    }

    private static int rank(DenseVolume fine, int x, int y, int z) {
        if (fine.get(x, y, z) == Palette.AIR) {
            return 0;
        }
        boolean opaque = isOpaque(fine, x, y, z);
        boolean upper = (y & 1) == 1;
        boolean top = opaque && ((y & 63) == 63 || !isOpaque(fine, x, y + 1, z));
        boolean exposed =
                ((x & 7) > 0 && !isOpaque(fine, x - 1, y, z))
                        || ((x & 7) < 7 && !isOpaque(fine, x + 1, y, z))
                        || ((z & 7) > 0 && !isOpaque(fine, x, y, z - 1))
                        || ((z & 7) < 7 && !isOpaque(fine, x, y, z + 1))
                        || ((y & 7) > 0 && !isOpaque(fine, x, y - 1, z));
        boolean[] wishes = {
            opaque,
            top && upper,
            top,
            opaque && exposed,
            opaque && (y & 7) == 0,
            upper,
            (x & 1) == (x & 7) / 4,
            (z & 1) == (z & 7) / 4
        };
        int rank = 1;
        for (boolean met : wishes) {
            rank = 2 * rank + (met ? 1 : 0);
        }
        return rank;
    }

    private static boolean isOpaque(DenseVolume volume, int x, int y, int z) {
        return PALETTE.isOpaque(volume.get(x, y, z));
    }

    @Property(tries = 40, seed = "1")
    void aCoatOneVoxelThickStaysOnEverySideOfABox(@ForAll long seed) {
        var random = new Random(seed);
        int step = new int[] {1, 8, 64}[random.nextInt(3)];
        int[] min = random.ints(3, 0, 100).map(v -> v / step * step).toArray();
        int[] max = random.ints(3, 200, 257).map(v -> v / step * step).toArray();
        // A ceiling in the last group of a block is the one place where a coat gives way.
        min[1] = min[1] == 62 ? 61 : min[1];
        int coat = 2;
        VoxelVolume box =
                new VolumeBuilder(PALETTE, Region.cube(0, 0, 0, 0, 256))
                        .fillBox(min[0], min[1], min[2], max[0], max[1], max[2], coat)
                        .fillBox(
                                min[0] + 1,
                                min[1] + 1,
                                min[2] + 1,
                                max[0] - 1,
                                max[1] - 1,
                                max[2] - 1,
                                1)
                        .build();
        for (int level = 1; level <= Units.BLOCK_LEVEL; level++) {
            VoxelVolume coarse = box.coarsen(level);
            Box all = new Box(min[0], min[1], min[2], max[0], max[1], max[2]).touched(level);
            Box core =
                    new Box(
                            all.minX() + 1,
                            all.minY() + 1,
                            all.minZ() + 1,
                            all.maxX() - 1,
                            all.maxY() - 1,
                            all.maxZ() - 1);
            all.forEach(
                    (x, y, z) -> {
                        if (!core.contains(x, y, z)) {
                            assertEquals(coat, coarse.get(x, y, z));
                        }
                    });
            box = coarse;
        }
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
                                Layers.of(1).toppedWith(turf, 1.0 / 64))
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

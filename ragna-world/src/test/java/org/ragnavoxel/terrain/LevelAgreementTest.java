package org.ragnavoxel.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * The reference world generated at a level must agree within a cell with its voxels coarsened:
 * wherever the two differ in being solid or in being air, one of the 26 coarsened cells around must
 * be like the generated one.
 *
 * <p>Where a cave's roof thins to a knife edge, the ground and the roof cut the same cell, and a
 * lip one cell thick can reach further than that. Such cells must stay under 1 in 500 columns.
 */
class LevelAgreementTest {
    private static final ReferenceWorld WORLD = new ReferenceWorld(1);

    /** The corner of a column of chunks, in metres. */
    record Site(String name, int x, int z) {}

    static Stream<Site> sites() {
        return Stream.of(
                new Site("cliff, beach and sea", 1792, -1584),
                new Site("meadow", -128, 256),
                new Site("mountain side", 2048, -3008),
                new Site("broadleaves", 1504, -1504),
                new Site("conifers", 416, -1744));
    }

    @ParameterizedTest
    @MethodSource("sites")
    void fromVoxelsToBlocks(Site site) {
        int y = (int) Math.floor(WORLD.heightAt(site.x + 8, site.z + 8) / 16) * 16 - 16;
        var voxels =
                new Region(
                        0,
                        site.x * 64,
                        y * 64,
                        site.z * 64,
                        (site.x + 16) * 64,
                        (y + 48) * 64,
                        (site.z + 16) * 64);
        VoxelVolume coarsened = generate(voxels);
        for (int level = 1; level <= Units.BLOCK_LEVEL; level++) {
            coarsened = coarsened.coarsen(level);
            assertAgrees(coarsened, level < 3 ? 160 : Integer.MAX_VALUE);
        }
    }

    /** Here 128 m square of voxels, 67 million columns, give cells of up to 32 m. */
    @Test
    void fromVoxelsToFarTerrain() {
        var blocks = new Region(Units.BLOCK_LEVEL, 1792, -64, -1664, 1920, 64, -1536);
        VoxelVolume coarsened = coarsenFrom(0, blocks);
        for (int level = 7; level <= 11; level++) {
            assertAgrees(coarsened.coarsen(level), blocks);
        }
    }

    /** Leaves are whole bricks, so bricks stand in for voxels here, and cover more trees. */
    @ParameterizedTest
    @CsvSource({"1408, -1536", "384, -1792"})
    void fromAForestToFarTerrain(int x, int z) {
        var blocks = new Region(Units.BLOCK_LEVEL, x, -32, z, x + 128, 128, z + 128);
        VoxelVolume coarsened = coarsenFrom(Units.BRICK_LEVEL, blocks);
        for (int level = Units.BLOCK_LEVEL; level <= 10; level++) {
            assertAgrees(coarsened.coarsen(level), blocks);
        }
    }

    /** Cells of 64 m and more span too many voxels for a test, so these start from level 9. */
    @Test
    void fromFarTerrainToTheCoarsestLevel() {
        var fine = new Region(9, 0, -512, -512, 512, 512, 0);
        VoxelVolume coarsened = generate(fine);
        for (int level = 10; level <= Units.MAX_LEVEL; level++) {
            assertAgrees(coarsened.coarsen(level), fine);
        }
    }

    private static VoxelVolume generate(Region region) {
        var out = new VolumeBuilder(WORLD.palette(), region);
        WORLD.generate(out);
        return out.build();
    }

    /** Generates a region of blocks at a finer level, a chunk at a time, and coarsens it. */
    private static VoxelVolume coarsenFrom(int level, Region blocks) {
        int scale = 1 << (blocks.level() - level);
        List<Region> chunks = new ArrayList<>();
        for (int y = blocks.minY(); y < blocks.maxY(); y += 16) {
            for (int z = blocks.minZ(); z < blocks.maxZ(); z += 16) {
                for (int x = blocks.minX(); x < blocks.maxX(); x += 16) {
                    chunks.add(Region.cube(level, x * scale, y * scale, z * scale, 16 * scale));
                }
            }
        }
        var parts = new VoxelVolume[chunks.size()];
        JobSystem.global()
                .parallelFor(
                        parts.length,
                        1,
                        i -> parts[i] = generate(chunks.get(i)).coarsen(blocks.level()));
        var whole = new VolumeBuilder(WORLD.palette(), blocks);
        List.of(parts).forEach(whole::paste);
        return whole.build();
    }

    /** Compares a square of columns at the corner of a volume, at most {@code width} wide. */
    private static void assertAgrees(VoxelVolume coarsened, int width) {
        Region all = coarsened.region();
        assertAgrees(
                coarsened,
                new Region(
                        all.level(),
                        all.minX(),
                        all.minY(),
                        all.minZ(),
                        all.minX() + Math.min(width, all.sizeX()),
                        all.maxY(),
                        all.minZ() + Math.min(width, all.sizeZ())));
    }

    /** Compares the cells that have all their neighbours inside {@code known}, of a finer level. */
    private static void assertAgrees(VoxelVolume coarsened, Region known) {
        VoxelVolume generated = generate(coarsened.region());
        int level = coarsened.region().level();
        int shift = level - known.level();
        List<String> strays = new ArrayList<>();
        int surface = 0;
        int sameTop = 0;
        int lips = 0;
        for (int z = (known.minZ() >> shift) + 1; z < (known.maxZ() >> shift) - 1; z++) {
            for (int x = (known.minX() >> shift) + 1; x < (known.maxX() >> shift) - 1; x++) {
                int madeTop = Palette.AIR;
                int trueTop = Palette.AIR;
                for (int y = (known.minY() >> shift) + 1; y < (known.maxY() >> shift) - 1; y++) {
                    int made = generated.get(x, y, z);
                    int truth = coarsened.get(x, y, z);
                    madeTop = WORLD.palette().isOpaque(made) ? made : madeTop;
                    trueTop = WORLD.palette().isOpaque(truth) ? truth : trueTop;
                    if (made == truth || isWithinACell(coarsened, x, y, z, made)) {
                        continue;
                    }
                    if (truth == Palette.AIR
                            && level <= 7
                            && isOnUncarvedGround(coarsened.region(), x, y, z)) {
                        lips++;
                    } else {
                        strays.add("(%d, %d, %d) is %d, not %d".formatted(x, y, z, made, truth));
                    }
                }
                surface += trueTop != Palette.AIR ? 1 : 0;
                sameTop +=
                        trueTop != Palette.AIR && madeTop == expectedTop(trueTop, madeTop, level)
                                ? 1
                                : 0;
            }
        }
        assertTrue(surface > 0, "no ground was compared at level " + level);
        assertEquals(List.of(), strays, "level " + level);
        assertTrue(lips <= surface / 500, lips + " cells of lips at level " + level);
        assertTrue(
                level > 11 || sameTop >= 4 * surface / 5,
                "level %d: %d of %d columns have the same top".formatted(level, sameTop, surface));
    }

    /** Beyond level 8 a beach is left out on purpose, so turf meets the sand of the sea bed. */
    private static int expectedTop(int trueTop, int madeTop, int level) {
        List<Integer> shore = List.of(WORLD.palette().idOf("sand"), Materials.TURF);
        return level > 8 && shore.contains(trueTop) && shore.contains(madeTop) ? madeTop : trueTop;
    }

    private static boolean isWithinACell(VoxelVolume coarsened, int x, int y, int z, int made) {
        // Coarsening would dry up a sea that is less than a cell deep; the source keeps its top.
        boolean seaSurface = made == Materials.WATER && y == -1;
        return isNear(coarsened, x, y, z, id -> id == Palette.AIR, made)
                && (seaSurface || isNear(coarsened, x, y, z, WORLD.palette()::isOpaque, made));
    }

    /** Returns whether the ground, had it no cave, would pass through a cell or right over it. */
    private static boolean isOnUncarvedGround(Region region, int x, int y, int z) {
        double cell = region.cellMetres();
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int corner = 0; corner < 4; corner++) {
            double height = WORLD.heightAt((x + (corner & 1)) * cell, (z + (corner >> 1)) * cell);
            low = Math.min(low, height / cell);
            high = Math.max(high, height / cell);
        }
        return y + 2 >= low && y - 1 <= high;
    }

    /** Returns whether a cell or one around it answers a question as {@code id} does. */
    private static boolean isNear(
            VoxelVolume volume, int x, int y, int z, IntPredicate question, int id) {
        for (int i = 0; i < 27; i++) {
            int other = volume.get(x + i % 3 - 1, y + i / 3 % 3 - 1, z + i / 9 - 1);
            if (question.test(other) == question.test(id)) {
                return true;
            }
        }
        return false;
    }
}

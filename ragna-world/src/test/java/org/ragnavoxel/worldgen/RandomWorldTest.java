package org.ragnavoxel.worldgen;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.worldgen.RandomWorlds.BLADES;
import static org.ragnavoxel.worldgen.RandomWorlds.PILLAR;
import static org.ragnavoxel.worldgen.RandomWorlds.STONE;
import static org.ragnavoxel.worldgen.RandomWorlds.around;
import static org.ragnavoxel.worldgen.RandomWorlds.generate;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;

/** Holds worlds from random descriptions to the rules of a terrain source. */
class RandomWorldTest {
    @Test
    void aCellNeverDependsOnTheRegionAskedFor() {
        RandomWorlds.seeds(5)
                .forEach(
                        seed -> {
                            var random = new RandomWorlds(seed);
                            ProceduralWorld world = random.world(true);
                            ProceduralWorld again = new RandomWorlds(seed).world(true);
                            for (int level = random.below(2); level <= 11; level += 2) {
                                double x = random.between(-300, 300);
                                double z = random.between(-300, 300);
                                Region at = around(x, world.heightAt(x, z), z, level, 40);
                                // Now and then it is wide enough to be made in parts.
                                int more = random.below(5) == 0 ? 136 : 0;
                                VoxelVolume whole =
                                        generate(
                                                world,
                                                new Region(
                                                        level,
                                                        at.minX() - more,
                                                        at.minY(),
                                                        at.minZ(),
                                                        at.maxX(),
                                                        at.maxY(),
                                                        at.maxZ()));
                                for (int i = 0; i < 5; i++) {
                                    Region part =
                                            Region.cube(
                                                    level,
                                                    at.minX() + 8 * random.below(4),
                                                    at.minY() + 8 * random.below(4),
                                                    at.minZ() + 8 * random.below(4),
                                                    8 << random.below(2));
                                    assertEquals(
                                            whole.slice(part),
                                            generate(again, part),
                                            "seed " + seed);
                                }
                            }
                        });
    }

    @Test
    void classifyAndTheBandHoldAtEveryFinerLevel() {
        Set<String> answers = new HashSet<>();
        RandomWorlds.seeds(8)
                .forEach(
                        seed -> {
                            var random = new RandomWorlds(seed);
                            ProceduralWorld world = random.world(true);
                            for (int level = random.below(2); level <= 12; level += 2) {
                                double x = random.between(-300, 300);
                                double z = random.between(-300, 300);
                                double edge = 8 * Units.cellMetres(level);
                                HeightBand band = world.columnBand(around(x, 0, z, level, 8));
                                // Regions next to one of another class are the likeliest to be
                                // wrong.
                                int before = VoxelVolume.MIXED;
                                Region last = null;
                                for (double y = band.maxMetres() + 2 * edge;
                                        y > band.minMetres() - 6 - 2 * edge;
                                        y -= Math.max(edge, 0.25)) {
                                    Region region = around(x, y, z, level, 8);
                                    int id = world.classify(region);
                                    if (id != before && last != null) {
                                        assertUniform(world, last, before, seed);
                                        assertUniform(world, region, id, seed);
                                    }
                                    if (region.minY() * region.cellMetres() > band.maxMetres()) {
                                        assertUniform(world, region, Palette.AIR, seed);
                                    } else if (!band.touches(region) && level < 8) {
                                        VoxelVolume under = generate(world, region);
                                        assertTrue(
                                                under.uniformId() != VoxelVolume.MIXED
                                                        || !holds(under, Palette.AIR),
                                                "seed "
                                                        + seed
                                                        + ": a surface under the band in "
                                                        + region);
                                        y -= 1;
                                    }
                                    answers.add(
                                            id == VoxelVolume.MIXED
                                                    ? "mixed"
                                                    : id == Palette.AIR
                                                            ? "air"
                                                            : world.palette().material(id).name());
                                    before = id;
                                    last = region;
                                }
                            }
                        });
        assertEquals(Set.of("mixed", "air", "rock", "water", "stone"), answers);
    }

    /**
     * As in the reference world, thin lips and fins where two surfaces cut one cell may go further.
     */
    @Test
    void eachLevelIsWithinACellOfTheFinerOnesCoarsened() {
        long[] counts = new long[2];
        RandomWorlds.seeds(8)
                .forEach(
                        seed -> {
                            var random = new RandomWorlds(seed);
                            ProceduralWorld world = random.world(false);
                            for (int level = 2 + random.below(2); level <= 10; level += 2) {
                                double x = random.between(-300, 300);
                                double z = random.between(-300, 300);
                                Region coarse = around(x, world.heightAt(x, z), z, level, 16);
                                VoxelVolume truth =
                                        generate(world, finer(coarse, 2)).coarsen(level);
                                VoxelVolume made = generate(world, coarse);
                                for (int i = 0; i < 14 * 14 * 14; i++) {
                                    int atX = coarse.minX() + 1 + i % 14;
                                    int atY = coarse.minY() + 1 + i / 14 % 14;
                                    int atZ = coarse.minZ() + 1 + i / 196;
                                    counts[0] +=
                                            isNear(truth, atX, atY, atZ, made.get(atX, atY, atZ))
                                                    ? 0
                                                    : 1;
                                }
                                counts[1] += 14 * 14;
                            }
                        });
        assertTrue(
                counts[0] <= counts[1] / 1000,
                counts[0] + " stray cells in " + counts[1] + " columns");
    }

    /** Looks both ways, so that a level can neither lose a prop nor make one up. */
    @Test
    void propsAndGrassAreWithinACellOfTheFinerOnesCoarsened() {
        List<Prop> props = List.of(PILLAR, Rocks.boulders(STONE), Trees.oak(), Trees.spruce());
        RandomWorlds.seeds(props.size())
                .forEach(
                        seed -> {
                            var random = new RandomWorlds(seed);
                            double x = random.between(-3e7, 3e7);
                            double z = random.between(-300, 300);
                            Prop prop = props.get((int) seed % props.size());
                            var world =
                                    ProceduralWorld.builder(seed)
                                            .height(TerrainField.noise(seed, 90, 3).times(4))
                                            .grass(Grass.of(BLADES).withSpikes(BLADES))
                                            .place(prop, x, z)
                                            .scatter(prop, 9)
                                            .build();
                            for (int level = 1; level <= 6; level++) {
                                Region at = around(x + 1, world.heightAt(x, z), z, level, 24);
                                VoxelVolume truth =
                                        generate(world, finer(at, Math.min(level, 2)))
                                                .coarsen(level);
                                VoxelVolume made = generate(world, at);
                                assertEquals(
                                        List.of(0, 0),
                                        List.of(strays(made, truth), strays(truth, made)),
                                        "seed " + seed + ", level " + level);
                            }
                        });
    }

    /** Counts the filled cells of one volume that have none beside them in another. */
    private static int strays(VoxelVolume cells, VoxelVolume other) {
        Region at = cells.region();
        int inner = at.sizeX() - 2;
        int count = 0;
        for (int i = 0; i < inner * inner * inner; i++) {
            int x = at.minX() + 1 + i % inner;
            int y = at.minY() + 1 + i / inner % inner;
            int z = at.minZ() + 1 + i / inner / inner;
            int id = cells.get(x, y, z);
            count += id == Palette.AIR || isNear(other, x, y, z, id) ? 0 : 1;
        }
        return count;
    }

    private static boolean isNear(VoxelVolume truth, int x, int y, int z, int id) {
        Palette palette = truth.palette();
        boolean water = id != Palette.AIR && !palette.isOpaque(id);
        for (int i = 0; i < 27; i++) {
            int other = truth.get(x + i % 3 - 1, y + i / 3 % 3 - 1, z + i / 9 - 1);
            // Coarsening would dry up shallow water, of which the world keeps the top cell.
            if (palette.isOpaque(other) == palette.isOpaque(id)
                    || (water && i == 13 && isTop(truth, x, y, z))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isTop(VoxelVolume truth, int x, int y, int z) {
        return y + 2 >= truth.region().maxY() || truth.get(x, y + 2, z) == Palette.AIR;
    }

    private static void assertUniform(ProceduralWorld world, Region region, int id, long seed) {
        for (int steps = 0;
                id != VoxelVolume.MIXED && steps <= Math.min(2, region.level());
                steps += 2) {
            assertEquals(
                    id,
                    generate(world, finer(region, steps)).uniformId(),
                    "seed " + seed + ", " + steps + " levels under " + region);
        }
    }

    private static boolean holds(VoxelVolume cells, int id) {
        Region at = cells.region();
        for (int i = 0; i < 512; i++) {
            if (cells.get(at.minX() + (i & 7), at.minY() + (i >> 6), at.minZ() + (i >> 3 & 7))
                    == id) {
                return true;
            }
        }
        return false;
    }

    private static Region finer(Region at, int steps) {
        return Region.cube(
                at.level() - steps,
                at.minX() << steps,
                at.minY() << steps,
                at.minZ() << steps,
                at.sizeX() << steps);
    }
}

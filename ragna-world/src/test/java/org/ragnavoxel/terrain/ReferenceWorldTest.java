package org.ragnavoxel.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.terrain.internal.Lattice;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.Priority;

class ReferenceWorldTest {
    private static final ReferenceWorld WORLD = new ReferenceWorld(1);

    private static VoxelVolume generate(ReferenceWorld world, Region region) {
        var out = new VolumeBuilder(world.palette(), region);
        world.generate(out);
        return out.build();
    }

    /** Returns a cube at some level, whose middle is a number of metres above the ground. */
    private static Region near(Random random, int level, int cells, double metresUp) {
        double reach = random.nextBoolean() ? 6000 : 3e7;
        double x = random.nextDouble(-reach, reach);
        double z = random.nextDouble(-reach, reach);
        return Region.cube(
                level,
                (Units.voxelAt(x) >> level) & -8,
                ((Units.voxelAt(WORLD.heightAt(x, z) + metresUp) >> level) - cells / 2) & -8,
                (Units.voxelAt(z) >> level) & -8,
                cells);
    }

    @Property(tries = 150, seed = "1")
    void aCellDoesNotDependOnTheRegionAskedFor(@ForAll long seed) {
        var random = new Random(seed);
        Region large = near(random, random.nextInt(14), 80, -random.nextInt(3) * 6);
        Region small =
                Region.cube(
                        large.level(),
                        large.minX() + 8 * random.nextInt(8),
                        large.minY() + 8 * random.nextInt(8),
                        large.minZ() + 8 * random.nextInt(8),
                        8 * random.nextInt(1, 4));
        VoxelVolume whole = generate(WORLD, large);
        VoxelVolume part = generate(new ReferenceWorld(1), small);
        for (int y = small.minY(); y < small.maxY(); y++) {
            for (int z = small.minZ(); z < small.maxZ(); z++) {
                for (int x = small.minX(); x < small.maxX(); x++) {
                    assertEquals(whole.get(x, y, z), part.get(x, y, z));
                }
            }
        }
    }

    @Property(tries = 400, seed = "2")
    void theGroundStaysWithinItsBounds(@ForAll long seed) {
        var random = new Random(seed);
        var relief = new Relief(1, (_, _, usual) -> usual);
        Region region = near(random, random.nextInt(15), 8 << random.nextInt(5), 0);
        HeightBand bounds = relief.bounds(region, 0);
        for (int level = region.level(); level >= 0; level--) {
            int scale = 1 << (region.level() - level);
            int width = Math.min(region.sizeX() * scale, level == region.level() ? 128 : 24);
            int x = region.minX() * scale + random.nextInt(region.sizeX() * scale - width + 1);
            int z = region.minZ() * scale + random.nextInt(region.sizeZ() * scale - width + 1);
            Lattice heights = relief.heights(new Lattice(level, x, z, x + width, z + width));
            assertTrue(heights.min() >= bounds.minMetres(), region + " at level " + level);
            assertTrue(heights.max() <= bounds.maxMetres(), region + " at level " + level);
        }
    }

    @Test
    void whatIsClassifiedAsUniformIsSoAtFinerLevelsToo() {
        var random = new Random(3);
        Set<Integer> answers = new HashSet<>();
        for (int i = 0; i < 400; i++) {
            Region region = near(random, random.nextInt(2, 8), 16, random.nextDouble(-70, 20));
            int id = WORLD.classify(region);
            answers.add(id);
            if (id != VoxelVolume.MIXED) {
                var finer =
                        Region.cube(
                                region.level() - 2,
                                4 * region.minX(),
                                4 * region.minY(),
                                4 * region.minZ(),
                                64);
                assertEquals(id, generate(WORLD, region).uniformId(), region.toString());
                assertEquals(id, generate(WORLD, finer).uniformId(), finer.toString());
            } else {
                assertTrue(
                        WORLD.columnBand(region).touches(region)
                                || generate(WORLD, region).uniformId() != VoxelVolume.MIXED);
            }
        }
        assertEquals(
                Set.of(VoxelVolume.MIXED, Palette.AIR, Materials.ROCK, Materials.WATER), answers);
    }

    @Test
    void cavesHollowATenthOfTheTopThirtyMetres() {
        int hollow = 0;
        int cells = 0;
        for (int i = 0; i < 1500; i++) {
            int x = (i % 40) * 424;
            int z = (i / 40) * 424;
            int top = (int) Math.floor(WORLD.heightAt(x / 8.0, z / 8.0) * 8) - 1;
            var column = new Region(3, x, (top - 240) & -8, z, x + 8, (top + 8) & -8, z + 8);
            VoxelVolume rock = generate(WORLD, column);
            for (int y = top - 240; y < top; y++, cells++) {
                hollow += rock.get(x, y, z) == Palette.AIR ? 1 : 0;
            }
        }
        assertEquals(0.11, (double) hollow / cells, 0.01);
    }

    @Test
    void hasMountainsASeaAndEveryMaterial() {
        Lattice heights =
                new Relief(1, (_, _, usual) -> usual)
                        .heights(new Lattice(11, -200, -200, 200, 200));
        assertTrue(heights.max() > 250 && heights.min() < -20);

        Set<Integer> ids = new HashSet<>();
        for (Region region :
                new Region[] {
                    new Region(9, 0, -8, -512, 384, 64, -128),
                    Region.cube(3, 14336, 104, -12544, 96),
                    Region.cube(6, 1400, 0, -1560, 192)
                }) {
            VoxelVolume volume = generate(WORLD, region);
            for (int y = region.minY(); y < region.maxY(); y++) {
                for (int z = region.minZ(); z < region.maxZ(); z += 4) {
                    for (int x = region.minX(); x < region.maxX(); x += 4) {
                        ids.add(volume.get(x, y, z));
                    }
                }
            }
        }
        assertEquals(WORLD.palette().size(), ids.size(), ids.toString());
    }

    @Test
    void layeredHillsTakeAtMostSixBytesAColumn() {
        long layered = 0;
        long plain = 0;
        int columns = 0;
        for (int site = 0; site < 16; site++) {
            int x = 6400 * site;
            int y = (Units.voxelAt(WORLD.heightAt(x / 64.0, -1500)) & -64) - 512;
            var region = new Region(0, x, y, -96_000, x + 256, y + 1024, -96_000 + 256);
            var out = new VolumeBuilder(WORLD.palette(), region);
            WORLD.surface(region).lay(out);
            layered += out.build().bytes();
            Primitive.sphere(new Vector3d(x, y, -96_000).div(64), 30, Materials.ROCK)
                    .withPriority(Priority.PAINT_ONLY)
                    .rasterise(out);
            plain += out.build().bytes();
            columns += 256 * 256;
        }
        assertTrue(layered <= 6L * columns, (double) layered / columns + " bytes a column");
        assertTrue(plain <= 2.1 * columns, (double) plain / columns + " with one material");
    }

    @Test
    void noCaveOpensToTheSea() {
        var shore = new Region(5, 3456, -64, -3456, 3968, 0, -2944);
        VoxelVolume volume = generate(WORLD, shore);
        int water = 0;
        for (int y = shore.minY() + 1; y < 0; y++) {
            for (int z = shore.minZ() + 1; z < shore.maxZ() - 1; z++) {
                for (int x = shore.minX() + 1; x < shore.maxX() - 1; x++) {
                    if (volume.get(x, y, z) == Materials.WATER) {
                        water++;
                        assertFalse(
                                volume.get(x, y - 1, z) == Palette.AIR
                                        || volume.get(x - 1, y, z) == Palette.AIR
                                        || volume.get(x + 1, y, z) == Palette.AIR
                                        || volume.get(x, y, z - 1) == Palette.AIR
                                        || volume.get(x, y, z + 1) == Palette.AIR);
                    }
                }
            }
        }
        assertTrue(water > 100_000);
    }

    @Test
    void everySeedSpawnsAtEyeHeightOverDryGround() {
        for (long seed : new long[] {1, 0, -7, Long.MAX_VALUE}) {
            var world = new ReferenceWorld(seed);
            Vector3d eye = world.spawn();
            int x = Units.voxelAt(eye.x);
            int z = Units.voxelAt(eye.z);
            int feet = Units.voxelAt(eye.y - 1.7);
            VoxelVolume around =
                    generate(world, Region.cube(0, x & -8, (feet - 8) & -8, z & -8, 128));
            assertTrue(feet > 0);
            assertTrue(world.palette().isOpaque(around.get(x, feet - 2, z)), "seed " + seed);
            assertEquals(Palette.AIR, around.get(x, feet + 4, z), "seed " + seed);
        }
    }

    @Test
    void grassIsTwoCellsThickAndFarLandHasNoBeach() {
        var random = new Random(4);
        Set<Integer> grass = Set.of(Materials.TURF, WORLD.palette().idOf("heath"));
        for (int level = 0; level <= 13; level++) {
            Region region = near(random, level, 96, 0);
            Surface surface = WORLD.surface(region);
            var out = new VolumeBuilder(WORLD.palette(), region);
            surface.lay(out);
            VoxelVolume ground = out.build();
            for (int z = region.minZ(); z < region.maxZ(); z++) {
                for (int x = region.minX(); x < region.maxX(); x++) {
                    int id = surface.id(x, z);
                    int top = surface.top(x, z);
                    if (grass.contains(id) && top > region.minY() + 1 && top <= region.maxY()) {
                        assertEquals(id, ground.get(x, top - 1, z));
                        assertEquals(id, ground.get(x, top - 2, z));
                    }
                    assertFalse(level > 8 && top > 0 && id == WORLD.palette().idOf("sand"));
                }
            }
        }
    }

    @Test
    void rockLiesBetweenGrassAndSnow() {
        var random = new Random(6);
        for (int i = 0; i < 20_000; i++) {
            float height = random.nextFloat(200, 400);
            float lift = random.nextFloat(-1, 1);
            if (Cover.at(height, random.nextFloat(-0.4f, 0.4f), random.nextFloat(), lift)
                    == Cover.SNOWFIELD) {
                assertTrue(
                        Cover.at(height - 10, random.nextFloat(-0.4f, 0.4f), 0, lift)
                                >= Cover.BARE);
            }
        }
    }

    @Test
    void aSurfaceNamesTheTopCellOrACave() {
        var random = new Random(5);
        int mouths = 0;
        for (int i = 0; i < 30; i++) {
            Region region = near(random, 4, 128, 0);
            Surface surface = WORLD.surface(region);
            var out = new VolumeBuilder(WORLD.palette(), region);
            WORLD.generate(out, surface);
            VoxelVolume cells = out.build();
            for (int z = region.minZ(); z < region.maxZ(); z += 2) {
                for (int x = region.minX(); x < region.maxX(); x += 2) {
                    int y = surface.top(x, z) - 1;
                    if (surface.id(x, z) == Palette.AIR) {
                        mouths++;
                    } else if (region.contains(x, y, z) && cells.get(x, y, z) != surface.id(x, z)) {
                        assertTrue(
                                WORLD.palette()
                                        .material(cells.get(x, y, z))
                                        .name()
                                        .endsWith("bark"));
                    }
                }
            }
        }
        assertTrue(mouths > 0);
        var elsewhere = new VolumeBuilder(WORLD.palette(), Region.cube(4, 8, 0, 0, 8));
        Surface surface = WORLD.surface(Region.cube(4, 0, 0, 0, 8));
        assertThrows(IllegalArgumentException.class, () -> WORLD.generate(elsewhere, surface));
        assertThrows(IndexOutOfBoundsException.class, () -> surface.top(8, 0));
    }

    @Test
    void aBuilderReshapesTheLandAndClearsIt() {
        ReferenceWorld plateau =
                ReferenceWorld.builder(1).landform((_, _, _) -> 100).clearing(300, 0, 90).build();
        for (int z = -60; z <= 60; z += 3) {
            for (int x = 240; x <= 360; x += 3) {
                assertEquals(100, plateau.heightAt(x, z), 34);
                assertEquals(plateau.heightAt(x, z), plateau.topAt(x, z));
                assertNotEquals(Palette.AIR, plateau.coverAt(x, z));
            }
        }
        assertNotEquals(WORLD.generatorId(), plateau.generatorId());
        ReferenceWorld broken = ReferenceWorld.builder(1).landform((_, _, _) -> Double.NaN).build();
        assertTrue(
                assertThrows(IllegalArgumentException.class, () -> broken.heightAt(0, 0))
                        .getMessage()
                        .contains("landform"));
        assertThrows(
                IllegalArgumentException.class, () -> ReferenceWorld.builder(1).clearing(0, 0, -1));
    }

    @Test
    void versionOneKeepsItsCells() {
        var random = new Random(7);
        long hash = 0;
        for (int i = 0; i < 130; i++) {
            Region region = near(random, i % 13, 32, random.nextDouble(-4, 4) * (i % 3));
            VoxelVolume cells = generate(WORLD, region);
            for (int cell = 0; cell < 32 * 32 * 32; cell++) {
                hash =
                        31 * hash
                                + cells.get(
                                        region.minX() + (cell & 31),
                                        region.minY() + (cell >> 10),
                                        region.minZ() + (cell >> 5 & 31));
            }
        }
        assertEquals(1, WORLD.generatorVersion());
        assertEquals(
                -8386325468801388475L,
                hash,
                "Saves depend on these cells: raise generatorVersion if they must change");
    }

    @Test
    void anotherSeedIsAnotherWorld() {
        assertNotEquals(WORLD.heightAt(10, 10), new ReferenceWorld(2).heightAt(10, 10));
    }
}

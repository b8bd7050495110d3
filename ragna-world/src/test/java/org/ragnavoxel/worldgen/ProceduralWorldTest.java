package org.ragnavoxel.worldgen;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.worldgen.RandomWorlds.BLADES;
import static org.ragnavoxel.worldgen.RandomWorlds.PILLAR;
import static org.ragnavoxel.worldgen.RandomWorlds.SAND;
import static org.ragnavoxel.worldgen.RandomWorlds.STONE;
import static org.ragnavoxel.worldgen.RandomWorlds.TURF;
import static org.ragnavoxel.worldgen.RandomWorlds.around;
import static org.ragnavoxel.worldgen.RandomWorlds.generate;
import static org.ragnavoxel.worldgen.TerrainField.constant;
import static org.ragnavoxel.worldgen.TerrainField.distanceTo;
import static org.ragnavoxel.worldgen.TerrainField.noise;
import static org.ragnavoxel.worldgen.TerrainField.slope;
import static org.ragnavoxel.worldgen.TerrainField.x;
import static org.ragnavoxel.worldgen.TerrainField.y;
import static org.ragnavoxel.worldgen.TerrainFieldTest.assertRefused;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.image.Image;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainIdentity;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.voxel.models.Model;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

class ProceduralWorldTest {
    private static WorldBuilder flat() {
        return ProceduralWorld.builder(1).height(constant(2));
    }

    private static String nameAt(ProceduralWorld world, double x, double y, double z) {
        int id =
                generate(world, around(x, y, z, 0, 16))
                        .get(Units.voxelAt(x), Units.voxelAt(y), Units.voxelAt(z));
        return id == Palette.AIR ? "air" : world.palette().material(id).name();
    }

    private static int count(VoxelVolume cells, int id) {
        Region at = cells.region();
        int count = 0;
        for (int y = at.minY(); y < at.maxY(); y++) {
            for (int i = 0; i < at.sizeX() * at.sizeZ(); i++) {
                count +=
                        cells.get(at.minX() + i % at.sizeX(), y, at.minZ() + i / at.sizeX()) == id
                                ? 1
                                : 0;
            }
        }
        return count;
    }

    @Test
    void layersLieFromTheTopDownAndCoversTakeTheirPlace() {
        var world =
                ProceduralWorld.builder(1)
                        .height(x().max(2))
                        .layer(TURF, 0.1)
                        .layer(SAND, 1)
                        .cover(STONE, 0.5, slope().above(0.9).times(y().below(20)))
                        .build();
        assertEquals("air", nameAt(world, -5, 2.01, 0));
        assertEquals("turf", nameAt(world, -5, 1.95, 0));
        assertEquals("sand", nameAt(world, -5, 1, 0));
        assertEquals("rock", nameAt(world, -5, 0.8, 0));
        assertEquals("stone", nameAt(world, 10, 9.9, 0));
        assertEquals("rock", nameAt(world, 10, 9.3, 0));
        assertEquals("turf", nameAt(world, 30, 29.98, 0));
    }

    @Test
    void aBiomeBringsItsReliefItsGroundAndItsProps() {
        Biome desert = Biome.named("desert").relief(constant(10)).layer(SAND, 1).scatter(PILLAR, 8);
        var world =
                flat().layer(TURF, 1)
                        .biome(Biome.named("meadow").grass(Grass.of(BLADES)))
                        .biome(desert, x().smoothStep(-50, 50))
                        .build();
        assertEquals(
                List.of("meadow", "desert"),
                List.of(world.biomeAt(-60, 0).name(), world.biomeAt(60, 0).name()));
        assertEquals(
                List.of(2.0, 7.0, 12.0),
                List.of(world.heightAt(-60, 0), world.heightAt(0, 0), world.heightAt(60, 0)));
        assertEquals("turf", nameAt(world, -60, 1.5, 0));
        int stone = world.palette().idOf(STONE);
        int blades = world.palette().idOf(BLADES);
        assertEquals(0, count(generate(world, around(-100, 2, 0, 6, 32)), stone));
        assertTrue(count(generate(world, around(100, 12, 0, 6, 32)), stone) > 16 * 6);
        assertTrue(count(generate(world, around(-100, 2, 0, 1, 32)), blades) > 20);
        assertEquals(0, count(generate(world, around(100, 12, 0, 1, 32)), blades));
    }

    @Test
    void aRiverHoldsLevelWaterAtTheBottomOfAValleyAndEndsInHighLand() {
        Rivers rivers = Rivers.of(3, 400, 16);
        var low = ProceduralWorld.builder(1).height(constant(30)).sea(5).rivers(rivers).build();
        var high = ProceduralWorld.builder(1).height(constant(150)).sea(5).rivers(rivers).build();
        int wet = 0;
        int untouched = 0;
        for (double x = 0; x < 3000; x += 2) {
            double away = rivers.distance().at(x, 77);
            double height = low.heightAt(x, 77);
            assertTrue(high.heightAt(x, 77) > 100);
            assertTrue(away < 13 || height > 5, "a flood plain is dry");
            assertTrue(away > 30 || height < 15, "a river has low banks");
            untouched += height == 30 ? 1 : 0;
            if (away < 4 && wet++ < 3) {
                assertEquals(
                        List.of("water", "air"),
                        List.of(nameAt(low, x, 4.99, 77), nameAt(low, x, 5.01, 77)));
                assertEquals(3, height, 0.9);
            }
        }
        assertTrue(wet > 10 && untouched > 300, wet + " and " + untouched);
    }

    @Test
    void cavesOpenOnLandButNeverToWater() {
        var world =
                ProceduralWorld.builder(1)
                        .height(x().times(0.5))
                        .sea(0)
                        .caves(constant(1), 20)
                        .build();
        assertEquals("air", nameAt(world, 20, 9, 0));
        assertEquals("rock", nameAt(world, 20, -11, 0));
        assertEquals("air", nameAt(world, -20, -20, 0));
        assertSealed(world);
        assertSealed(
                flat().height(x().above(-0.02).times(20).minus(8))
                        .sea(0)
                        .caves(constant(9), 40)
                        .build());
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.2, 0.7, 1.3})
    void cavesKeepOffWaterThatLiesBetweenTheirSamples(double width) {
        TerrainField well = TerrainField.distanceTo(1, 1).below(width / 2);
        TerrainField gorge = x().minus(5).abs().below(width / 2);
        var world =
                flat().height(well.max(gorge).times(-14).plus(2))
                        .sea(0)
                        .caves(TerrainField.noise3d(1, 30, 1).plus(5), 40)
                        .build();
        assertEquals("air", nameAt(world, -12, -8, 1));
        for (double y = -11.5; y < 0; y++) {
            for (double x : new double[] {1, 5}) {
                assertEquals("water", nameAt(world, x, y, 1));
                assertEquals("rock", nameAt(world, x - width / 2 - 0.1, y, 1));
                assertEquals("rock", nameAt(world, x + width / 2 + 0.1, y, 1));
                assertEquals("rock", nameAt(world, x, -12.9, 1));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"200, 420, 9, 27, 117", "40, 80, 6, 11, 55"})
    void cavesKeepOffTheWaterInAGorgeOfPlainNoise(
            double wavelength, double height, double depth, int placeX, int placeZ) {
        var world =
                flat().height(noise(1, wavelength).abs().times(height).minus(depth))
                        .sea(0)
                        .caves(TerrainField.noise3d(1, 30, 1).plus(5), 60)
                        .build();
        Region at = Region.cube(3, 8 * placeX - 48, -96, 8 * placeZ - 48, 96);
        VoxelVolume cells = generate(world, at);
        int water = world.palette().idOf("water");
        int wet = 0;
        int hollow = 0;
        for (int i = 0; i < 94 * 94 * 94; i++) {
            int x = at.minX() + 1 + i % 94;
            int y = at.minY() + 1 + i / 94 % 94;
            int z = at.minZ() + 1 + i / (94 * 94);
            hollow += cells.get(x, y, z) == Palette.AIR ? 1 : 0;
            if (cells.get(x, y, z) == water) {
                wet++;
                for (int side = -1; side <= 1; side += 2) {
                    assertNotEquals(Palette.AIR, cells.get(x + side, y, z));
                    assertNotEquals(Palette.AIR, cells.get(x, y + side, z));
                    assertNotEquals(Palette.AIR, cells.get(x, y, z + side));
                }
            }
        }
        assertTrue(wet > 0 && hollow > 0, wet + " of water and " + hollow + " of air");
    }

    @Test
    void cavesAskNoMoreOfASteepCoastThanItsSamples() {
        var asked = new AtomicInteger();
        TerrainField gentle =
                TerrainField.of(
                        (_, _) -> {
                            asked.incrementAndGet();
                            return 0;
                        },
                        -1,
                        1,
                        0.1);
        TerrainField ridges = TerrainField.noise(1, 200, 6).abs().times(-90);
        var builder = flat().height(ridges.plus(gentle)).caves();
        Region region = around(0, 0, 0, 7, 32);
        var _ = generate(builder.build(), region);
        int dry = asked.getAndSet(0);
        var _ = generate(builder.sea(0).build(), region);
        assertTrue(asked.get() < 1.5 * dry, asked + " against " + dry);
    }

    private static void assertSealed(ProceduralWorld world) {
        for (int level = 3; level <= 8; level++) {
            VoxelVolume cells = generate(world, around(0, 0, 0, level, 48));
            int water = world.palette().idOf("water");
            for (int i = 0; i < 46 * 24; i++) {
                int x = i % 46 - 23;
                int y = -1 - i / 46;
                boolean leaks =
                        cells.get(x - 1, y, 0) == Palette.AIR
                                || cells.get(x + 1, y, 0) == Palette.AIR
                                || (y > -24 && cells.get(x, y - 1, 0) == Palette.AIR);
                assertFalse(cells.get(x, y, 0) == water && leaks, "level " + level);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {-4, 0, 5.1, -2.31})
    void liquidsAreToldWhereTheSeaEnds(double level) {
        var world = flat().height(constant(-9)).sea(level).build();
        double top = world.seaLevelMetres().orElseThrow();
        assertEquals(Math.rint(top * 64), top * 64, 0);
        assertEquals("water", nameAt(world, 0, top - 0.001, 0));
        assertEquals("air", nameAt(world, 0, top + 0.001, 0));
        assertEquals(OptionalDouble.empty(), flat().build().seaLevelMetres());
    }

    @ParameterizedTest
    @ValueSource(doubles = {2.05, 3})
    void noGrassGrowsInOrThroughASolid(double top) {
        var world =
                flat().grass(Grass.of(BLADES).withSpikes(BLADES))
                        .solid(constant(top).minus(y()).min(x()), STONE)
                        .build();
        int blades = world.palette().idOf(BLADES);
        for (int level = 0; level <= 2; level++) {
            int y = 128 >> level;
            assertEquals(0, count(generate(world, Region.cube(level, 16, y, 0, 48)), blades));
            assertTrue(count(generate(world, Region.cube(level, -48, y, 0, 48)), blades) > 20);
        }
    }

    @Test
    void noFlowerHangsOverTheShoreWithoutItsStalk() {
        // Stripes of dry ground begin in the middle of each brick.
        var stripes = TerrainField.of((x, _) -> x * 8 % 1 > 0.6 ? 1 : -1, -1, 1);
        var world = flat().height(stripes).sea(0).grass(Grass.of(BLADES).withSpikes(SAND)).build();
        VoxelVolume cells = generate(world, new Region(0, 0, -64, 0, 512, 96, 512));
        var bed = new Region(0, 0, -64, 0, 512, -40, 512);
        assertEquals(0, count(cells.slice(bed), world.palette().idOf(SAND)));
    }

    @Test
    void anIslandFloatsWithATopPropsAndASpawnPoint() {
        TerrainField island =
                constant(3).minus(y().minus(50).abs()).min(constant(30).minus(distanceTo(0, 0)));
        var world =
                ProceduralWorld.builder(1)
                        .solid(island, STONE, TURF, 0.5)
                        .scatter(Trees.birch(), 12)
                        .build();
        assertEquals(53, world.heightAt(3, 4), 1e-3);
        assertEquals(
                List.of("turf", "stone", "stone", "air"),
                List.of(
                        nameAt(world, 0, 52.8, 0),
                        nameAt(world, 0, 51, 0),
                        nameAt(world, 0, 47.1, 0),
                        nameAt(world, 0, 46.9, 0)));
        HeightBand band = world.columnBand(around(0, 0, 0, 6, 16));
        assertTrue(
                band.minMetres() > 45 && band.maxMetres() > 60 && band.maxMetres() < 70,
                band.toString());
        assertEquals(54.7, world.spawn().y, 1e-3);
        assertEquals(Palette.AIR, world.classify(around(100, 50, 0, 6, 16)));
    }

    @Test
    void theSpawnPointIsOverDryGroundWithNothingInTheWay() {
        var world =
                ProceduralWorld.builder(2)
                        .height(noise(2, 300, 5).times(30).minus(8))
                        .sea(0)
                        .scatter(Trees.oak(), 12)
                        .caves()
                        .spawnNear(5000, -900)
                        .build();
        Vector3d eye = world.spawn();
        assertTrue(eye.y > 2 && eye.distance(5000, 0, -900) < 800, eye.toString());
        assertEquals("rock", nameAt(world, eye.x, eye.y - 1.75, eye.z));
        assertEquals(Palette.AIR, generate(world, around(eye.x, eye.y, eye.z, 2, 24)).uniformId());
    }

    @Test
    void aPlacedModelStandsOnTheGroundAndScattersKeepClearOfIt() {
        var cube = new VolumeBuilder(Palette.of(SAND), Region.cube(0, 0, 0, 0, 16)).fill(1).build();
        var world = flat().scatter(PILLAR, 2).place(Prop.of(Model.of(cube), 16), 10, 10).build();
        VoxelVolume cells = generate(world, around(10, 4, 10, 3, 32));
        assertEquals(32 * 32 * 32, count(cells, world.palette().idOf(SAND)));
        assertTrue(world.topAt(10, 10) >= 6);
    }

    @Test
    void partsServeASourceOfOnesOwn() {
        Material leaves = Material.of("gold", 0xFFCC00);
        Prop tree = Trees.of(Trees.Shape.MAPLE, STONE, leaves, 5, 5);
        var out = new VolumeBuilder(Palette.of(SAND, leaves, STONE), around(0, 10, 0, 4, 48));
        tree.stamp(out, 0, 0, (_, _) -> 7, 1);
        assertEquals(3, out.build().get(0, 29, 0));
        assertTrue(count(out.build(), 2) > 200);
    }

    @Test
    void aSaveRecognisesItsWorld() {
        var disk =
                (ChunkStore)
                        Proxy.newProxyInstance(
                                ChunkStore.class.getClassLoader(),
                                new Class<?>[] {ChunkStore.class},
                                (_, _, _) -> true);
        WorldMeta saved = TerrainIdentity.of(flat().height(noise(1, 90, 4).times(9)).build(), disk);
        assertTrue(
                saved.hasTerrainOf(
                        TerrainIdentity.of(
                                flat().height(noise(1, 90, 4).times(9))
                                        .materials(List.of(SAND))
                                        .build(),
                                disk)));
        assertFalse(
                saved.hasTerrainOf(
                        TerrainIdentity.of(flat().height(noise(1, 90, 5).times(9)).build(), disk)));
        assertNotEquals(
                saved.generator(), TerrainIdentity.of(flat().version(2).build(), disk).generator());
    }

    @Test
    void itReachesTheEdgeOfTheWorldAndTheCoarsestLevel() {
        var world =
                flat().height(noise(1, 200, 8).times(9))
                        .scatter(Trees.oak(), 12)
                        .scatter(PILLAR, 3)
                        .caves()
                        .build();
        double far = Units.WORLD_LIMIT_METRES - 1;
        for (int level : new int[] {0, 8, Units.MAX_LEVEL}) {
            assertEquals(
                    VoxelVolume.MIXED,
                    generate(world, around(far, world.heightAt(far, -far), -far, level, 24))
                            .uniformId());
        }
    }

    @Test
    void aMapShowsWaterLandAndWhatLiesUnderACut() {
        var world =
                ProceduralWorld.builder(1)
                        .height(x().times(0.2))
                        .layer(Material.of("green", 0x00C000), 1)
                        .rock(Material.of("red", 0xC00000))
                        .sea(
                                0,
                                Material.builder("blue")
                                        .colour(0x0000C0)
                                        .kind(Material.Kind.LIQUID)
                                        .build())
                        .build();
        TerrainMap map = TerrainMap.of(world, 0, 0, 200, 200);
        Image whole = map.draw();
        assertTrue((whole.argb(10, 50) & 0xFF) > 0x80);
        assertEquals(0, whole.argb(190, 50) & 0xFF00FF);
        assertEquals(0, map.below(5).draw().argb(190, 50) & 0x00FFFF);
    }

    @Test
    void mistakesAreNamed() {
        assertRefused("needs a height or a solid", () -> ProceduralWorld.builder(1).build());
        assertRefused(
                "needs a height",
                () -> ProceduralWorld.builder(1).solid(y().times(-1), STONE).caves().build());
        assertRefused("X and Z alone", () -> flat().height(y()));
        assertRefused("X and Z alone", () -> flat().biome(Biome.named("steep"), slope()));
        assertRefused(
                "fills the sky", () -> flat().solid(TerrainField.noise3d(1, 20, 1), STONE).build());
        assertRefused(
                "two different materials named sand",
                () -> flat().layer(SAND, 1).layer(Material.of("sand", 1), 1).build());
        assertRefused("spacing of this prop", () -> flat().scatter(Trees.oak(), 0.1));
        for (Vector3d offset :
                List.of(
                        new Vector3d(2, 0, 0),
                        new Vector3d(0, 2, 0),
                        new Vector3d(0, 0, -2),
                        new Vector3d(-9000, 0, 0))) {
            Prop stray =
                    Prop.of(
                            1,
                            1,
                            List.of(STONE),
                            site ->
                                    PrimitiveSet.of(
                                            Primitive.sphere(
                                                    new Vector3d(site.x(), site.y(), site.z())
                                                            .add(offset),
                                                    1,
                                                    site.id(STONE))));
            assertRefused(
                    "goes past its stated reach",
                    () -> nameAt(flat().place(stray, 40, 40).build(), 40, 2, 40));
        }
    }
}

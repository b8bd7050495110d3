package org.ragnavoxel.worldgen;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.ragnavoxel.worldgen.RandomWorlds.BLADES;
import static org.ragnavoxel.worldgen.RandomWorlds.PILLAR;
import static org.ragnavoxel.worldgen.RandomWorlds.SAND;
import static org.ragnavoxel.worldgen.RandomWorlds.STONE;
import static org.ragnavoxel.worldgen.RandomWorlds.TURF;
import static org.ragnavoxel.worldgen.RandomWorlds.around;
import static org.ragnavoxel.worldgen.RandomWorlds.generate;
import static org.ragnavoxel.worldgen.TerrainField.constant;
import static org.ragnavoxel.worldgen.TerrainField.noise;
import static org.ragnavoxel.worldgen.TerrainField.noise3d;
import static org.ragnavoxel.worldgen.TerrainField.slope;
import static org.ragnavoxel.worldgen.TerrainField.y;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.models.Model;

/**
 * Pins each part of the toolkit by itself, near the origin and far from it. A few random regions
 * seldom hold a cave or a flower, so these are wide, and must differ from the bare hills.
 */
class PinnedPartsTest {
    private static final TerrainField HILLS = noise(1, 60, 4).times(9);
    private static final Grass MEADOW =
            Grass.of(BLADES, TURF).withFlowers(SAND, STONE).withSpikes(SAND);
    private static final TerrainField CRAGS = HILLS.plus(noise3d(2, 9, 2).times(6)).minus(y());

    /** A change to the hills, the levels of its two regions, and the hash of those. */
    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    enum Part {
        TUNNELS(WorldBuilder::caves, 5, 7, -5682344962437957384L),
        CHAMBERS(world -> world.caves(noise3d(3, 6, 2), 12), 1, 5, 2613229233988253617L),
        SEALED_CAVES(world -> world.sea(1.3).caves(constant(1), 20), 4, 7, -889843019124555516L),
        CAVES_AT_NARROW_WATER(PinnedPartsTest::withWells, 4, 7, -3829834227204333356L),
        CAVES_UNDER_ROUGH_GROUND(
                world ->
                        world.height(HILLS.plus(noise(9, 7).times(4)))
                                .sea(1)
                                .caves(constant(1), 30),
                4,
                7,
                -427138776341030576L),
        SHAPED_HEIGHT(PinnedPartsTest::withEveryOperation, 5, 8, 5432846752053196179L),
        GORGES(
                world ->
                        world.sea(-9)
                                .rivers(
                                        Rivers.of(4, 60, 4)
                                                .withDepth(3)
                                                .withValleyWidth(12)
                                                .throughLandUpTo(12)),
                5,
                7,
                3083874135908786544L),
        CHOOSY_PROPS(
                world ->
                        world.sea(2)
                                .scatter(PILLAR.underWater(), 5)
                                .scatter(Rocks.boulders(STONE).onSlopesUpTo(0.3), 3),
                4,
                6,
                5760650420847545925L),
        SOLID(world -> world.solid(CRAGS, STONE, TURF, 0.3), 2, 6, 2309321088927594586L),
        RIVERS(world -> world.sea(-9).rivers(Rivers.of(4, 60, 4)), 5, 7, 8575108815709630844L),
        BIOMES(PinnedPartsTest::withBiomes, 5, 8, -6727500778048173288L),
        PLANTS_OF_A_BIOME(PinnedPartsTest::withADressedBiome, 2, 3, 2319408451131892999L),
        RIVER_BANKS(PinnedPartsTest::withRiverBanks, 5, 7, -3248426919522856303L),
        OWN_FUNCTIONS(PinnedPartsTest::withOwnFunctions, 3, 6, -3131721240593785471L),
        TREES(world -> world.scatter(everyTree(), 5).caves(), 4, 6, 2821253281814486225L),
        CANOPY(world -> world.scatter(everyTree(), 14), 9, 10, -3474231029672906989L),
        ROCKS(
                world -> world.scatter(Rocks.boulders(STONE, SAND, TURF), 3),
                3,
                5,
                -8204025623806848284L),
        STRUCTURES(PinnedPartsTest::withStructures, 4, 6, -295227848576453864L),
        GRASS(world -> world.grass(MEADOW), 0, 3, -7211325498658106083L),
        GRASS_AT_EDGES(
                world -> world.grass(MEADOW).solid(CRAGS, STONE).caves(noise3d(3, 6, 1), 9),
                1,
                2,
                5317833142586563310L);

        final UnaryOperator<WorldBuilder> change;
        final int nearLevel;
        final int farLevel;
        final long hash;

        Part(UnaryOperator<WorldBuilder> change, int nearLevel, int farLevel, long hash) {
            this.change = change;
            this.nearLevel = nearLevel;
            this.farLevel = farLevel;
            this.hash = hash;
        }
    }

    private static WorldBuilder hills() {
        return ProceduralWorld.builder(7).height(HILLS);
    }

    private static WorldBuilder withBiomes(WorldBuilder world) {
        return world.layer(TURF, 0.2)
                .cover(STONE, 1, slope().above(0.5))
                .biome(
                        Biome.named("dunes")
                                .relief(TerrainField.ridges(5, 40, 3).times(4))
                                .layer(SAND, 2),
                        noise(6, 40).smoothStep(-0.3, 0.3));
    }

    private static WorldBuilder withADressedBiome(WorldBuilder world) {
        return world.biome(
                Biome.named("heath")
                        .layer(TURF, 0.2)
                        .cover(SAND, 0.1, noise(5, 2).above(0.3))
                        .grass(MEADOW)
                        .scatter(Rocks.boulders(STONE), 2, noise(6, 9).plus(0.5)));
    }

    private static WorldBuilder withRiverBanks(WorldBuilder world) {
        Rivers rivers = Rivers.of(4, 60, 4);
        return world.height(rivers.carve(HILLS, -3)).cover(SAND, 1, rivers.distance().below(9));
    }

    private static WorldBuilder withOwnFunctions(WorldBuilder world) {
        TerrainField waves = TerrainField.of((_, z) -> StrictMath.sin(z), -1, 1);
        TerrainField folds = TerrainField.of((x, y, _) -> StrictMath.sin(x + y), -1, 1, 1.5);
        TerrainField ramp = TerrainField.x().plus(TerrainField.z()).max(-2).min(2);
        return world.height(HILLS.warped(noise(2, 9), noise(3, 9)).plus(waves).plus(ramp))
                .solid(HILLS.plus(folds.times(3)).minus(y()), SAND);
    }

    private static WorldBuilder withWells(WorldBuilder world) {
        return world.height(HILLS.minus(noise(9, 5).above(0.6).times(14)))
                .sea(-2)
                .caves(constant(50), 90);
    }

    private static WorldBuilder withEveryOperation(WorldBuilder world) {
        TerrainField map =
                TerrainField.grid(9, 9, 3, (column, row) -> column * row % 5).moved(-9, -9);
        TerrainField own = TerrainField.of((x, _) -> StrictMath.sin(x / 7), -1, 1, 0.15);
        return world.height(
                HILLS.curve(-9, -9, 0, -1, 1, 3, 9, 9)
                        .warped(2, 30, 4)
                        .blend(map, TerrainField.distanceTo(3, 3).smoothStep(14, 6))
                        .max(own.times(noise(3, 20, 3, 0.7).scaled(2, 1).abs()).minus(4)));
    }

    private static WorldBuilder withStructures(WorldBuilder world) {
        var wall = new VolumeBuilder(Palette.of(SAND), new Region(0, 0, 0, 0, 16, 16, 8)).fill(1);
        return world.place(PILLAR, 2, 3)
                .scatter(Prop.of(Model.of(wall.build()), 8), 7)
                .scatter(PILLAR, 4, noise(8, 30).plus(0.6));
    }

    private static Prop everyTree() {
        return Prop.oneOf(
                Trees.of(Trees.Shape.OAK, STONE, BLADES, 3, 6),
                Arrays.stream(Trees.Shape.values()).map(Trees::of).toArray(Prop[]::new));
    }

    @ParameterizedTest
    @EnumSource
    void aPartKeepsItsCells(Part part) {
        ProceduralWorld bare = hills().build();
        ProceduralWorld world = part.change.apply(hills()).build();
        long hash = 0;
        for (double x : new double[] {0, -3e7}) {
            int level = x == 0 ? part.nearLevel : part.farLevel;
            Region at = around(x, bare.heightAt(x, -x), -x, level, 96);
            long cells = hashOf(generate(world, at));
            assertNotEquals(hashOf(generate(bare, at)), cells, "It does not show at " + x);
            hash = 31 * hash + cells;
        }
        assertEquals(part.hash, hash, "Players' saves depend on these cells: " + part);
    }

    @Test
    void aPropThatASourceStampsKeepsItsCells() {
        Prop prop = Prop.oneOf(Trees.birch(), Trees.spruce(), Rocks.boulders(STONE, SAND, TURF));
        var out = new VolumeBuilder(Palette.of(prop.materials()), around(-3e7, 6, 0, 4, 96));
        for (int seed = 0; seed < 6; seed++) {
            prop.stamp(out, -3e7, 4 * seed - 10, (_, z) -> z / 9, seed);
        }
        assertEquals(
                -4880797474039695708L, hashOf(out.build()), "Players' saves depend on these cells");
    }

    @Test
    void aWorldKeepsItsIdAndVersion() {
        assertEquals("ragnavoxel:procedural", hills().build().generatorId());
        assertEquals(1, hills().build().generatorVersion());
    }

    private static long hashOf(VoxelVolume cells) {
        Region at = cells.region();
        long hash = 0;
        for (int y = at.minY(); y < at.maxY(); y++) {
            for (int z = at.minZ(); z < at.maxZ(); z++) {
                for (int x = at.minX(); x < at.maxX(); x++) {
                    hash = 31 * hash + cells.get(x, y, z);
                }
            }
        }
        return hash;
    }
}

package org.ragnavoxel.worldgen;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.worldgen.RandomWorlds.BLADES;
import static org.ragnavoxel.worldgen.RandomWorlds.PILLAR;
import static org.ragnavoxel.worldgen.RandomWorlds.SAND;
import static org.ragnavoxel.worldgen.RandomWorlds.STONE;
import static org.ragnavoxel.worldgen.TerrainField.constant;
import static org.ragnavoxel.worldgen.TerrainField.distanceTo;
import static org.ragnavoxel.worldgen.TerrainField.noise;
import static org.ragnavoxel.worldgen.TerrainField.noise3d;
import static org.ragnavoxel.worldgen.TerrainField.slope;
import static org.ragnavoxel.worldgen.TerrainField.y;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.terrain.TerrainIdentity;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.WorldMeta;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

class DescriptionHashTest {
    private static final TerrainField HILLS = noise(1, 90, 4).times(9);

    /** Changes that samples of the ground mostly miss, each unlike all the others. */
    private static final List<UnaryOperator<WorldBuilder>> CHANGES =
            List.of(
                    world -> world,
                    WorldBuilder::caves,
                    world -> world.caves(noise3d(2, 30, 1), 40),
                    world -> world.caves(noise3d(3, 30, 1), 40),
                    world -> world.caves(noise3d(3, 30, 1), 41),
                    world -> world.sea(-8),
                    world -> world.sea(-8.5),
                    world -> world.rivers(Rivers.of(1, 9000, 4)),
                    world -> world.rivers(Rivers.of(1, 9000, 4).withDepth(2)),
                    world -> world.scatter(PILLAR, 400),
                    world -> world.scatter(PILLAR, 500),
                    world -> world.scatter(PILLAR.underWater(), 500),
                    world -> world.scatter(PILLAR, 500, noise(2, 99).above(0.3)),
                    world -> world.scatter(PILLAR, 500, noise(2, 99).above(0.31)),
                    world -> world.scatter(Trees.of(Trees.Shape.OAK, STONE, BLADES, 3, 6), 90),
                    world -> world.scatter(Trees.of(Trees.Shape.OAK, STONE, BLADES, 4, 6), 90),
                    world -> world.scatter(Prop.oneOf(Trees.oak(), Rocks.boulders(STONE)), 90),
                    world -> world.scatter(Rocks.boulders(STONE), 90),
                    world -> world.scatter(Rocks.boulders(SAND), 90),
                    world -> world.scatter(Trees.of(Trees.Shape.OAK, BLADES, STONE, 4, 6), 90),
                    world -> world.height(HILLS.minus(town(9000))),
                    world -> world.height(town(9000).minus(HILLS)),
                    world -> world.place(PILLAR, 9000, 0),
                    world -> world.place(PILLAR, 9000, 1),
                    world -> world.grass(Grass.of(BLADES)),
                    world -> world.cover(SAND, 1, slope().above(3)),
                    world -> world.solid(noise3d(2, 9, 1).min(y().times(-1)), STONE),
                    world -> world.biome(Biome.named("far").layer(SAND, 1), town(9000)),
                    world -> world.height(HILLS.blend(constant(2), town(9000))),
                    world -> world.height(HILLS.blend(constant(2), town(9100))),
                    world ->
                            world.height(
                                    HILLS.times(HILLS.abs()).curve(-9, 0, 9, 3).warped(1, 50, 4)),
                    world -> world.height(TerrainField.grid(2, 2, 9, (column, _) -> column)),
                    world -> world.height(TerrainField.grid(2, 2, 9, (_, row) -> row)));

    private static TerrainField town(double x) {
        return distanceTo(x, 0).smoothStep(90, 40);
    }

    private static WorldBuilder hills() {
        return ProceduralWorld.builder(1).height(HILLS);
    }

    private static List<Integer> hashes() {
        return CHANGES.stream()
                .map(change -> change.apply(hills()).build().descriptionHash())
                .toList();
    }

    @Test
    void eachChangeHasItsOwnHashForEver() {
        assertEquals(CHANGES.size(), hashes().stream().distinct().count());
        assertEquals(-1372757024, hashes().hashCode(), "Players' saves hold these hashes");
    }

    @Test
    void theSameWorldWrittenAnotherWayHasTheSameHash() {
        TerrainField bumps = noise(2, 9);
        assertSameHash(HILLS.plus(bumps), bumps.plus(HILLS));
        assertSameHash(HILLS.times(bumps), bumps.times(HILLS));
        assertSameHash(HILLS.min(bumps).max(1), constant(1).max(bumps.min(HILLS)));
        assertSameHash(bumps.plus(bumps), noise(2, 9).plus(noise(2, 9)));
        assertSameHash(bumps.times(0.1).times(3), bumps.times(0.3));
        assertSameHash(distanceTo(0, 5), distanceTo(-0.0, 5));
        Rivers rivers = Rivers.of(1, 900, 4);
        assertEquals(hashOf(hills().rivers(rivers)), hashOf(hills().rivers(rivers).sea(0)));
        assertEquals(
                hashOf(hills().scatter(madeOf(STONE, SAND), 9)),
                hashOf(hills().scatter(madeOf(BLADES, SAND, STONE), 9)));
    }

    /** {@code Math.sin} and {@code Math.pow} may differ so much between processors. */
    @Test
    void theLastBitOfANumberDoesNotCount() {
        double x = 100 * StrictMath.cos(1);
        List<ProceduralWorld> worlds =
                DoubleStream.of(x, Math.nextUp(x))
                        .mapToObj(
                                n ->
                                        ProceduralWorld.builder(1)
                                                .height(noise(1, n).times(n).curve(-n, 0, n, n))
                                                .layer(SAND, n / 50)
                                                .rivers(Rivers.of(1, 20 * n, 4))
                                                .place(Trees.oak(), n, 0)
                                                .build())
                        .toList();
        assertEquals(worlds.getFirst().descriptionHash(), worlds.getLast().descriptionHash());
        int foot = (int) (8 * worlds.getFirst().heightAt(x, 0)) & -8;
        var tree = new Region(3, 384, foot, -48, 480, foot + 128, 48);
        assertEquals(cellsOf(worlds.getFirst(), tree), cellsOf(worlds.getLast(), tree));
    }

    private static VoxelVolume cellsOf(ProceduralWorld world, Region region) {
        var out = new VolumeBuilder(world.palette(), region);
        world.generate(out);
        return out.build();
    }

    private static Prop madeOf(Material... materials) {
        return Prop.of(1, 1, List.of(materials), _ -> PrimitiveSet.builder().build());
    }

    private static int hashOf(WorldBuilder world) {
        return world.build().descriptionHash();
    }

    private static void assertSameHash(TerrainField one, TerrainField other) {
        assertEquals(hashOf(hills().height(one)), hashOf(hills().height(other)));
    }

    @Test
    void aSaveRefusesANewLandmarkButNotNewLooks() {
        WorldMeta saved = TerrainIdentity.of(hills().rock(Material.of("granite", 1)).build());
        WorldBuilder restyled =
                hills().rock(Material.of("granite", 2)).materials(List.of(SAND)).spawnNear(9, 9);
        assertTrue(saved.hasTerrainOf(TerrainIdentity.of(restyled.build())));
        assertFalse(
                saved.hasTerrainOf(TerrainIdentity.of(restyled.place(PILLAR, 9000, 0).build())));
    }
}

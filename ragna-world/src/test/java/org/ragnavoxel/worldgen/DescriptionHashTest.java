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
import org.junit.jupiter.api.Test;
import org.ragnavoxel.terrain.TerrainIdentity;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.chunks.WorldMeta;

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
        assertEquals(-109752835, hashes().hashCode(), "Players' saves hold these hashes");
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

package org.ragnavoxel.examples.samples;

import static org.ragnavoxel.worldgen.TerrainField.noise;
import static org.ragnavoxel.worldgen.TerrainField.ridges;
import static org.ragnavoxel.worldgen.TerrainField.slope;
import static org.ragnavoxel.worldgen.TerrainField.y;

import org.ragnavoxel.app.Application;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.worldgen.Biome;
import org.ragnavoxel.worldgen.Grass;
import org.ragnavoxel.worldgen.ProceduralWorld;
import org.ragnavoxel.worldgen.Prop;
import org.ragnavoxel.worldgen.Rivers;
import org.ragnavoxel.worldgen.Trees;

/** A world from the terrain toolkit: woods, dunes and mountains, with rivers and caves. */
public class Biomes extends Application {
    public static ProceduralWorld terrain(long seed) {
        var rock = Material.of("rock", 0x7A756E);
        var sand = Material.of("sand", 0xCDB07A);
        var trees = Prop.oneOf(Trees.oak(), Trees.oak(), Trees.birch());
        var woods = Biome.named("woods").scatter(trees, 10, noise(seed + 1, 260, 2).above(-0.05));
        var dunes = Biome.named("dunes").relief(ridges(seed + 2, 130, 2).times(9)).layer(sand, 2);
        var peaks =
                Biome.named("mountains")
                        .relief(ridges(seed + 3, 2200, 8).warped(seed, 900, 110).times(450))
                        .scatter(Trees.spruce(), 8, y().smoothStep(190, 110))
                        .cover(rock, 1, y().plus(slope().times(170)).above(260))
                        .cover(
                                Material.of("snow", 0xE6EAEF),
                                0.5,
                                y().minus(slope().times(35)).above(215));
        return ProceduralWorld.builder(seed)
                .height(noise(seed, 420, 10).times(26).plus(19))
                .layer(Material.of("turf", 0x587233), 0.06)
                .layer(Material.of("soil", 0x5E452F), 1)
                .grass(Grass.of(Material.of("grass", 0x64823A)))
                .biome(woods)
                .biome(dunes, noise(seed + 4, 2600).smoothStep(0.2, 0.35))
                .biome(peaks, noise(seed + 5, 5200).smoothStep(0, 0.6))
                .cover(sand, 1, y().below(0.5))
                .cover(rock, 1, slope().above(1.2))
                .rivers(Rivers.of(seed, 700, 22))
                .caves()
                .build();
    }

    @Override
    protected void onStart() {
        stream(terrain(1));
        renderer().setTimeOfDay(16.5f);
        camera().setPosition(-1090, 52, 255).lookAt(200, -40, -150);
        useFlyCamera();
    }

    public static void main(String[] args) {
        new Biomes().run();
    }
}

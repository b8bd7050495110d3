package org.ragnavoxel.bench.terrain;

import static org.ragnavoxel.worldgen.TerrainField.noise;
import static org.ragnavoxel.worldgen.TerrainField.noise3d;
import static org.ragnavoxel.worldgen.TerrainField.y;

import java.util.function.Consumer;
import org.ragnavoxel.core.noise.FractalNoise;
import org.ragnavoxel.core.noise.Noise;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.DensityFunction;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.worldgen.ProceduralWorld;
import org.ragnavoxel.worldgen.TerrainField;

/** Two worlds, each described to the toolkit and also written by hand with the same noise. */
final class Worlds {
    private static final Material ROCK = Material.of("rock", 0x77736E);
    private static final Material TURF = Material.of("turf", 0x587233);
    private static final Material SOIL = Material.of("soil", 0x5E452F);

    /** The first of six octaves is 12 m high. */
    private static final double HILL_METRES = 12 * (2 - 1.0 / 32);

    /** Samples of the density showed it no steeper than 4.43. */
    private static final double MAX_SLOPE = 4.5;

    private record ByHand(Palette palette, HeightBand band, Consumer<VolumeBuilder> fill)
            implements TerrainSource {
        @Override
        public void generate(VolumeBuilder out) {
            fill.accept(out);
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return band;
        }
    }

    private Worlds() {}

    static ProceduralWorld hills() {
        return ProceduralWorld.builder(1)
                .height(noise(1, 256, 6).times(HILL_METRES))
                .rock(ROCK)
                .layer(TURF, 1.0 / 16)
                .layer(SOIL, 1)
                .build();
    }

    static TerrainSource hillsByHand() {
        Noise hills = fractal(1, 256, 6);
        Palette palette = Palette.of(ROCK, TURF, SOIL);
        Layers ground =
                Layers.of(palette.idOf(ROCK))
                        .toppedWith(palette.idOf(SOIL), 1)
                        .toppedWith(palette.idOf(TURF), 1.0 / 16);
        return new ByHand(
                palette,
                new HeightBand(-HILL_METRES, HILL_METRES),
                out -> out.fillHeights((x, z) -> HILL_METRES * hills.at(x, z), ground));
    }

    /** Hills that 3D noise bends into overhangs, with caves down to 30 m under zero. */
    static ProceduralWorld crags() {
        TerrainField land = noise(1, 200, 4).times(14).plus(noise3d(2, 40, 3).times(12)).minus(y());
        TerrainField walls =
                noise3d(3, 24, 2).times(-10).plus(4).plus(y().times(-1).minus(30).max(0));
        return ProceduralWorld.builder(1).rock(ROCK).solid(land.min(walls), ROCK).build();
    }

    static TerrainSource cragsByHand() {
        Palette palette = Palette.of(ROCK);
        DensityFunction density = cragsDensity();
        return new ByHand(
                palette,
                new HeightBand(-36, 26),
                out -> out.fillDensity(density, MAX_SLOPE, 1, palette.idOf(ROCK)));
    }

    static DensityFunction cragsDensity() {
        Noise hills = fractal(1, 200, 4);
        Noise overhangs = fractal(2, 40, 3);
        Noise caves = fractal(3, 24, 2);
        return (x, y, z) ->
                Math.min(
                        14 * hills.at(x, z) + 12 * overhangs.at(x, y, z) - y,
                        4 - 10 * caves.at(x, y, z) + Math.max(0, -30 - y));
    }

    private static Noise fractal(long seed, double wavelength, int octaves) {
        return FractalNoise.builder(seed).wavelength(wavelength).octaves(octaves).build();
    }
}

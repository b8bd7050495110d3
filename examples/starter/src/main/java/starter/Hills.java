package starter;

import org.ragnavoxel.core.noise.FractalNoise;
import org.ragnavoxel.core.noise.Noise;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** Endless grassy hills. Many workers call this at once. */
final class Hills implements TerrainSource {
    static final Palette PALETTE =
            Palette.of(
                    Material.of("earth", 0x7A5C3E),
                    Material.of("turf", 0x5A8A32),
                    Material.of("brick", 0xB5533C));

    private static final double PEAK_METRES = 6;
    private static final Layers GROUND =
            Layers.of(PALETTE.idOf("earth")).toppedWith(PALETTE.idOf("turf"), 0.2);

    private final Noise noise = FractalNoise.builder(1).octaves(3).wavelength(140).build();

    double heightAt(double x, double z) {
        return PEAK_METRES * noise.at(x, z);
    }

    /** A save belongs to one generator. Give it a new name when you change the hills. */
    @Override
    public String generatorId() {
        return "hills";
    }

    @Override
    public Palette palette() {
        return PALETTE;
    }

    @Override
    public void generate(VolumeBuilder out) {
        out.fillHeights(this::heightAt, GROUND);
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return new HeightBand(-PEAK_METRES - 1, PEAK_METRES + 1);
    }
}

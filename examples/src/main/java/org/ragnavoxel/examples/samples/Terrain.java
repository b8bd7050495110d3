package org.ragnavoxel.examples.samples;

import org.ragnavoxel.app.Application;
import org.ragnavoxel.core.noise.FractalNoise;
import org.ragnavoxel.core.noise.Noise;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/** A terrain source of one's own: endless dunes, with pools in their hollows. */
public class Terrain extends Application {
    /** Many workers call it at once, for regions of any size and level. */
    static final class Dunes implements TerrainSource {
        private static final Palette PALETTE =
                Palette.of(
                        Material.of("sandstone", 0xA8703E),
                        Material.of("sand", 0xD2AC6E),
                        Material.builder("water")
                                .colour(0x2E7F8C)
                                .roughness(0.05f)
                                .kind(Material.Kind.LIQUID)
                                .build());
        private static final Layers GROUND =
                Layers.of(PALETTE.idOf("sandstone")).toppedWith(PALETTE.idOf("sand"), 0.5);
        private static final HeightBand BAND = new HeightBand(-8, 8);

        private final Noise ridges =
                FractalNoise.builder(7).octaves(2).wavelength(110).gain(0.3).ridged().build();

        @Override
        public Palette palette() {
            return PALETTE;
        }

        /** These fills take metres, so they give the same land at every level. */
        @Override
        public void generate(VolumeBuilder out) {
            out.fillBelow(-3, PALETTE.idOf("water"));
            out.fillHeights((x, z) -> 7 * ridges.at(x, z), GROUND);
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return BAND;
        }

        /** Optional: what is known to be of one material is neither generated nor kept. */
        @Override
        public int classify(Region region) {
            if (BAND.touches(region)) {
                return VoxelVolume.MIXED;
            }
            return region.minY() > 0 ? Palette.AIR : PALETTE.idOf("sandstone");
        }
    }

    @Override
    protected void onStart() {
        stream(new Dunes());
        renderer().setTimeOfDay(16);
        camera().setPosition(0, 14, 0).lookAt(0, 4, -60);
        useFlyCamera();
    }

    public static void main(String[] args) {
        new Terrain().run();
    }
}

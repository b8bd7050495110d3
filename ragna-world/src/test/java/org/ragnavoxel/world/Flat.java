package org.ragnavoxel.world;

import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** Rock below zero, with no {@code classify}, as a first source has. */
record Flat(int finestLevel) implements TerrainSource {
    static final Palette PALETTE =
            Palette.of(
                    Material.of("rock", 0x808080),
                    Material.of("brick", 0xA04030),
                    Material.of("wood", 0xA07840));

    @Override
    public Palette palette() {
        return PALETTE;
    }

    @Override
    public void generate(VolumeBuilder out) {
        out.fillBelow(0, 1);
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return new HeightBand(0, 0);
    }

    static StreamingConfig.Builder small() {
        return StreamingConfig.builder().rings(12, 20, 30, 40).voxelHeightMetres(4);
    }
}

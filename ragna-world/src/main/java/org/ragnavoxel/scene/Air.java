package org.ragnavoxel.scene;

import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** What a scene has wherever it has no chunk. */
record Air(Palette palette) implements TerrainSource {
    @Override
    public void generate(VolumeBuilder out) {}

    @Override
    public HeightBand columnBand(Region columns) {
        return new HeightBand(1, 1);
    }

    @Override
    public int classify(Region region) {
        return Palette.AIR;
    }
}

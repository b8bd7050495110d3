package org.ragnavoxel.physics;

import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** Endless level rock, 2 m high. */
class Plain implements TerrainSource {
    static final StreamingConfig SMALL =
            StreamingConfig.builder().rings(16, 16, 16, 16).viewDistanceMetres(16).build();

    @Override
    public Palette palette() {
        return Lab.PALETTE;
    }

    @Override
    public void generate(VolumeBuilder out) {
        out.fillBelow(2, Lab.ROCK);
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return new HeightBand(2, 2);
    }
}

package org.ragnavoxel.examples;

import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** The cheapest terrain: the palette's first material up to 4 m. */
public record Plain(Palette palette) implements TerrainSource {
    @Override
    public void generate(VolumeBuilder out) {
        out.fillBelow(4, 1);
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return new HeightBand(3, 5);
    }
}

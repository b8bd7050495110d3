package org.ragnavoxel.testing;

import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** Endless level ground of the palette's first material, up to a height in metres. */
public record Floor(Palette palette, double top, int finestLevel) implements TerrainSource {
    public Floor(Palette palette, double top) {
        this(palette, top, 0);
    }

    @Override
    public void generate(VolumeBuilder out) {
        out.fillBelow(top, 1);
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return new HeightBand(top, top);
    }
}

package org.ragnavoxel.voxel.vox;

import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.models.Placement;

/**
 * One of a file's models as colour indices in the engine's axes. The palette comes later in a file.
 *
 * @param count how many voxels the file lists
 * @param centring what moves the model's pivot to zero
 */
record Voxels(Region region, Grid grid, int count, Placement centring) {
    VoxelVolume paint(Palette palette) {
        var builder = new VolumeBuilder(palette, region);
        builder.grid().paste(grid);
        return builder.build();
    }
}

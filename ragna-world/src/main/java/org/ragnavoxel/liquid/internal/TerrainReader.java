package org.ragnavoxel.liquid.internal;

import java.util.List;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;
import org.ragnavoxel.world.WorldSnapshot;

/**
 * Reads the terrain as it was before some changes.
 *
 * @param later the last changes that the snapshot has, the oldest first
 */
record TerrainReader(WorldSnapshot snapshot, List<ChangeSet> later) {
    static final int NO_SEA = Integer.MIN_VALUE;

    VoxelVolume read(Region region) {
        int id = snapshot.classify(region);
        VolumeBuilder out =
                id == VoxelVolume.MIXED
                        ? snapshot.read(region).toBuilder()
                        : new VolumeBuilder(snapshot.palette(), region).fill(id);
        for (ChangeSet changes : later.reversed()) {
            for (ChunkChange chunk : changes.chunks()) {
                if (VoxelBoxes.voxelsOf(chunk.coord()).overlaps(VoxelBoxes.cellsOf(region))) {
                    out.paste(chunk.before().voxels());
                }
            }
        }
        return out.build();
    }

    VoxelVolume generated(Region region) {
        return snapshot.readGenerated(region);
    }

    /** Returns the first layer of voxels above the sea, or {@link #NO_SEA}. */
    int seaLevel() {
        var metres = snapshot.seaLevelMetres();
        return metres.isEmpty()
                ? NO_SEA
                : (int) Math.round(metres.getAsDouble() * Units.VOXELS_PER_METRE);
    }
}

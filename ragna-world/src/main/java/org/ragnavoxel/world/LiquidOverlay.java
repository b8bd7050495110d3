package org.ragnavoxel.world;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * Where moving liquid is at one moment, which a world's queries show in place of its stored voxels.
 * It changes no solid. It is immutable, and any thread may call it.
 */
public interface LiquidOverlay {
    /** Returns the id of a voxel that has another, or the same, in the world's own cells. */
    int voxelAt(int x, int y, int z, int stored);

    /** Returns the cells of a chunk from the world's own. Null stands for air in both. */
    @Nullable VoxelVolume chunkAt(ChunkCoord chunk, @Nullable VoxelVolume stored);
}

package org.ragnavoxel.world.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;

/** What a world has in memory of the chunks that it does not hold as changed ones. */
public interface LoadedChunks {
    /** That of a world in which they are all air. */
    LoadedChunks NONE = new LoadedChunks() {};

    /** Returns a chunk's cells if they are here in full detail. */
    default @Nullable VoxelVolume fullDetail(ChunkCoord coord) {
        return null;
    }

    /** Returns a chunk's cells at whichever level they are here. */
    default @Nullable VoxelVolume anyDetail(ChunkCoord coord) {
        return null;
    }

    /** Returns the id that is known to fill a chunk, or else MIXED. */
    default int uniformId(ChunkCoord coord) {
        return Palette.AIR;
    }

    /** Returns coarse cells for a chunk that lies under every surface of a loaded column. */
    default @Nullable VoxelVolume buried(ChunkCoord coord) {
        return null;
    }
}

package org.ragnavoxel.engine;

import org.ragnavoxel.voxel.query.VoxelReader;

/** Hears when an engine's terrain comes and goes, on the engine's thread and outside any query. */
public interface TerrainListener {
    /** Called when a terrain has become the engine's, and is among the world's resources. */
    void opened(VoxelReader terrain);

    /**
     * Called before a terrain is saved for the last time, while it can still be edited. Write into
     * it whatever belongs there. If this or the saving throws, the terrain may stay after all.
     */
    default void saving(VoxelReader terrain) {}

    /** Called when a terrain has closed. */
    default void closed(VoxelReader terrain) {}
}

package org.ragnavoxel.engine;

import org.ragnavoxel.world.VoxelWorld;

/**
 * Hears when an engine's terrain comes and goes, on the engine's thread. Listeners hear {@link
 * #opened} in the order in which they subscribed, and the rest in reverse. They cannot close or
 * replace the terrain.
 */
@FunctionalInterface
public interface TerrainListener {
    /** Called when a terrain has become the engine's, and is among the world's resources. */
    void opened(VoxelWorld terrain);

    /**
     * Called before a terrain is saved for the last time, while it can still be edited. Write into
     * it whatever belongs there. If this or the saving throws, the terrain may stay after all.
     */
    default void saving(VoxelWorld terrain) {}

    /** Called when a terrain has closed. */
    default void closed(VoxelWorld terrain) {}
}

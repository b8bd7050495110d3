package org.ragnavoxel.world.internal.hooks;

import org.ragnavoxel.voxel.ChunkCoord;

/** The resource through which a physics engine reports the colliders that it has built. */
@FunctionalInterface
public interface ColliderCounts {
    /**
     * The colliders of one chunk.
     *
     * @param tiles how many tiles have a surface
     * @param triangles how many triangles those have
     * @param building how many tiles wait to be built
     */
    record Count(int tiles, int triangles, int building) {
        /** The count of a chunk with no colliders. */
        public static final Count NONE = new Count(0, 0, 0);
    }

    /** Counts the colliders of a chunk. */
    Count in(ChunkCoord chunk);
}

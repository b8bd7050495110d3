package org.ragnavoxel.physics;

import org.ragnavoxel.physics.internal.ground.TileCache;

/**
 * Lets several physics in one process build the collider of the same voxels only once, as bots do
 * who play in one place. Make it a resource of each one's world before a terrain is attached. It
 * changes no result, and any thread may call it.
 */
public final class ColliderCache {
    final TileCache tiles;

    /** Makes one that keeps the latest colliders within about so much heap. */
    public ColliderCache(long maxBytes) {
        if (maxBytes < 0) {
            throw new IllegalArgumentException("maxBytes must be 0 or more, not " + maxBytes);
        }
        tiles = new TileCache(maxBytes);
    }

    /** Returns how many builds it has saved. */
    public long hits() {
        return tiles.hits();
    }
}

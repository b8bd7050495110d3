package org.ragnavoxel.streaming;

import java.util.function.Function;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.world.internal.hooks.ColliderCounts;

/**
 * The component that leads to the colliders of a resident chunk. Physics builds them in tiles of 4
 * m, near each focus and each body, and owns them; without it a chunk has none. Each call looks
 * them up anew. Main thread only.
 */
public final class ChunkCollider {
    private final ChunkCoord coord;
    private final Function<ChunkCoord, ColliderCounts.Count> lookUp;

    ChunkCollider(ChunkCoord coord, Function<ChunkCoord, ColliderCounts.Count> lookUp) {
        this.coord = coord;
        this.lookUp = lookUp;
    }

    /** Returns how many of the chunk's tiles have a surface that bodies collide with. */
    public int tiles() {
        return lookUp.apply(coord).tiles();
    }

    /** Returns how many triangles those tiles have. */
    public int triangles() {
        return lookUp.apply(coord).triangles();
    }

    /** Returns how many tiles wait to be built, or to be rebuilt while the old one serves. */
    public int building() {
        return lookUp.apply(coord).building();
    }
}

package org.ragnavoxel.physics.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * Cells that can be broken, by block of 64³: a world or a loose piece. For one thread at a time.
 */
public interface BlockSource {
    int level();

    /** Returns a volume that has all the cells there are in a block, or null if there are none. */
    @Nullable VoxelVolume around(int x, int y, int z);

    /** Returns whether {@link #around} has a block at hand, and need not generate it. */
    default boolean isLoaded(int x, int y, int z) {
        return true;
    }

    /** Returns whether a layer of blocks holds up whatever touches it. */
    default boolean isBedrock(int y) {
        return false;
    }
}

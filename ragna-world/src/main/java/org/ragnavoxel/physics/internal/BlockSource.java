package org.ragnavoxel.physics.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.query.ChunkBounds;

/**
 * Cells that can be broken, by block of 64³: a world or a loose piece. For one thread at a time.
 */
public interface BlockSource {
    /** Returns the blocks of one volume, with nothing around it. */
    static BlockSource of(VoxelVolume cells) {
        Box all = cells.grid().bricks().touched(3);
        return new BlockSource() {
            @Override
            public int level() {
                return cells.region().level();
            }

            @Override
            public @Nullable VoxelVolume around(int x, int y, int z) {
                return all.contains(x, y, z) ? cells : null;
            }

            @Override
            public Box limit(Box blocks) {
                return blocks.overlaps(all) ? blocks.intersect(all) : Box.cube(0, 0, 0, 0);
            }
        };
    }

    int level();

    /** Returns the chunks that edits are clipped to, or null if there is no end. */
    default @Nullable ChunkBounds limits() {
        return null;
    }

    /** Returns whether a block can be edited. */
    default boolean isWithinLimits(int x, int y, int z) {
        ChunkBounds limits = limits();
        int shift = Units.CHUNK_LEVEL - Units.BLOCK_LEVEL - level();
        return limits == null
                || ((x | y | z) >= 0
                        && x >> shift < limits.maxX()
                        && y >> shift < limits.maxY()
                        && z >> shift < limits.maxZ());
    }

    /** Leaves out of a box the blocks that cannot have any cells. */
    default Box limit(Box blocks) {
        return blocks;
    }

    /** Returns a volume that has all the cells there are in a block, or null if there are none. */
    @Nullable VoxelVolume around(int x, int y, int z);

    /** Returns whether {@link #around} has a block at hand, and need not generate it. */
    default boolean isLoaded(int x, int y, int z) {
        return true;
    }

    /**
     * Returns whether a search that starts in some blocks, and may read others, ends at a block.
     * What is not loaded holds things up, but above the damage: a tree's top may be out of memory.
     */
    default boolean holdsUp(int x, int y, int z, Box damaged, Box reach) {
        return !reach.contains(x, y, z)
                || isBedrock(y)
                || (y < damaged.maxY() && !damaged.contains(x, y, z) && !isLoaded(x, y, z));
    }

    /** Returns whether a layer of blocks holds up whatever touches it. */
    default boolean isBedrock(int y) {
        return false;
    }
}

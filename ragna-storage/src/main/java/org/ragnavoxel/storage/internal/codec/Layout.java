package org.ragnavoxel.storage.internal.codec;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * How one level of a chunk divides into groups of at most 4³ blocks. At levels 5 and 6 a chunk is a
 * part of one block, and only its own bricks are stored.
 *
 * @param bricks the chunk, in bricks of the level
 */
record Layout(Box bricks) {
    static final int COARSEST = Units.BLOCK_LEVEL;

    private static final int GROUP_SHIFT = 2;

    static Layout of(ChunkCoord coord, int level) {
        int edge = 1 << (Units.CHUNK_LEVEL - Units.BRICK_LEVEL - level);
        return new Layout(Box.cube(coord.x() * edge, coord.y() * edge, coord.z() * edge, edge));
    }

    /** Returns the number of groups at a level: 64, 8, and from level 2 on 1. */
    static int groupsAt(int level) {
        return 1 << (3 * Math.max(0, GROUP_SHIFT - level));
    }

    /** Returns the place of a level's first group, counted from the coarsest level's. */
    static int firstGroupAt(int level) {
        return level == COARSEST ? 0 : firstGroupAt(level + 1) + groupsAt(level + 1);
    }

    Box blocks() {
        return bricks.touched(3);
    }

    /** Returns the bricks of each block that belong to the chunk, in rising order. */
    int[] storedBricks() {
        Box blocks = blocks();
        Box part = bricks.inBlock(blocks.minX(), blocks.minY(), blocks.minZ());
        int[] indices = new int[part.count()];
        part.forEach((x, y, z) -> indices[part.indexOf(x, y, z)] = Block.brickIndex(x, y, z));
        return indices;
    }

    /** Returns the blocks of each group, with X running fastest and Y slowest. */
    List<Box> groups() {
        Box blocks = blocks();
        List<Box> groups = new ArrayList<>();
        blocks.touched(GROUP_SHIFT)
                .forEach(
                        (x, y, z) ->
                                groups.add(
                                        Box.cube(x, y, z, 1)
                                                .scaled(1 << GROUP_SHIFT)
                                                .intersect(blocks)));
        return groups;
    }
}

package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import org.ragnavoxel.core.random.Hash;

/**
 * Compares and hashes blocks by their cells, however their bricks list the ids. For one thread at a
 * time.
 */
@SuppressWarnings("ReferenceEquality") // An edit keeps the very blocks that it leaves alone.
public final class BlockComparer {
    /** The sum of the weights of all the bricks of a block, which are the odd numbers. */
    private static final long ALL_WEIGHTS = (long) Block.BRICKS * Block.BRICKS;

    private final BrickMasks first = new BrickMasks();
    private final BrickMasks second = new BrickMasks();
    private final long[] mask = new long[EDGE];

    /** Returns whether two grids of the same box have the same cells. */
    public static boolean same(Grid one, Grid other) {
        var comparer = new BlockComparer();
        for (int place = one.nextUnshared(other, 0);
                place < one.blockCount();
                place = one.nextUnshared(other, place + 1)) {
            if (one.blockAt(place) != other.blockAt(place)
                    && !comparer.same(
                            one.blockAt(place), other.blockAt(place), one.bricksAt(place))) {
                return false;
            }
        }
        return true;
    }

    /** Returns a hash that grids with the same cells share. */
    public static long hash(Grid grid) {
        var comparer = new BlockComparer();
        long hash = 0;
        for (int place = 0; place < grid.blockCount(); place++) {
            hash = Hash.mix(hash + comparer.hash(grid.blockAt(place), grid.bricksAt(place)));
        }
        return hash;
    }

    /** Returns whether two blocks have the same cells in a box of their bricks. */
    public boolean same(Block one, Block other, Box bricks) {
        if (one.uniformId() != MIXED && other.uniformId() != MIXED) {
            return one.uniformId() == other.uniformId();
        }
        for (int y = bricks.minY(); y < bricks.maxY(); y++) {
            for (int z = bricks.minZ(); z < bricks.maxZ(); z++) {
                for (int x = bricks.minX(); x < bricks.maxX(); x++) {
                    if (differences(one, other, Block.brickIndex(x, y, z), mask)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** Returns whether a brick differs between two blocks, and if so writes the mask of where. */
    public boolean differences(Block one, Block other, int brick, long[] out) {
        int id = one.brickId(brick);
        return (id == MIXED || id != other.brickId(brick))
                && first.at(one, brick).differences(second.at(other, brick), out);
    }

    private long hash(Block block, Box bricks) {
        if (block.uniformId() != MIXED && bricks.count() == Block.BRICKS) {
            return ALL_WEIGHTS * hash(first.at(block, 0));
        }
        long[] sum = {0};
        bricks.forEach(
                (x, y, z) -> {
                    int brick = Block.brickIndex(x, y, z);
                    sum[0] += (2 * brick + 1) * hash(first.at(block, brick));
                });
        return sum[0];
    }

    private static long hash(BrickMasks brick) {
        long sum = 0;
        for (int index = 0; index < brick.idCount(); index++) {
            long hash = brick.id(index);
            for (int y = 0; y < EDGE; y++) {
                hash = Hash.mix(hash + brick.cells(index, y));
            }
            sum += hash;
        }
        return sum;
    }
}

package org.ragnavoxel.occupancy;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * Counts a chunk's opaque cells, here called data, in each cell of a box at another level. Uniform
 * blocks and bricks are added whole, and mixed bricks by counting bits.
 */
final class OpaqueCounter {
    private static final int BRICK_SHIFT = 3;
    private static final int BLOCK_SHIFT = 6;

    private final Grid grid;
    private final IntPredicate isOpaque;
    private final Box cells;

    /** How many levels the cells are above the data; below 0 where they are finer. */
    private final int up;

    private final Box bricks;
    private final long[] mask = new long[EDGE];
    private int[] counts = {};

    OpaqueCounter(VoxelVolume chunk, int level, Box cells) {
        grid = chunk.grid();
        isOpaque = chunk.palette()::isOpaque;
        this.cells = cells;
        up = level - chunk.region().level();
        bricks = (up >= 0 ? cells.scaled(1 << up) : cells.touched(-up)).touched(BRICK_SHIFT);
    }

    /** Returns the id of all the data under the cells, or {@link Bricks#MIXED}. */
    int uniformId() {
        return grid.uniformId(bricks);
    }

    /** A full cell's count is 1 shifted left by this. */
    int fullShift() {
        return 3 * Math.max(up, 0);
    }

    /** Returns the counts in the order of {@link Box#indexOf}. */
    int[] count() {
        counts = new int[cells.count()];
        bricks.touched(3).forEach(this::addBlock);
        return counts;
    }

    private void addBlock(int blockX, int blockY, int blockZ) {
        Block block = grid.block(blockX, blockY, blockZ);
        if (block.uniformId() != MIXED) {
            if (isOpaque.test(block.uniformId())) {
                addCube(blockX, blockY, blockZ, BLOCK_SHIFT);
            }
            return;
        }
        Box part = bricks.inBlock(blockX, blockY, blockZ);
        for (int y = part.minY(); y < part.maxY(); y++) {
            for (int z = part.minZ(); z < part.maxZ(); z++) {
                for (int x = part.minX(); x < part.maxX(); x++) {
                    addBrick(block, x, y, z);
                }
            }
        }
    }

    private void addBrick(Block block, int x, int y, int z) {
        int brick = Block.brickIndex(x, y, z);
        int id = block.brickId(brick);
        if (id != MIXED) {
            if (isOpaque.test(id)) {
                addCube(x, y, z, BRICK_SHIFT);
            }
            return;
        }
        block.select(brick, isOpaque, mask);
        if (up >= BRICK_SHIFT) {
            int count = 0;
            for (long layer : mask) {
                count += Long.bitCount(layer);
            }
            counts[indexAround(x, y, z, BRICK_SHIFT)] += count;
        } else if (up >= 0) {
            addCellsOfBrick(x, y, z);
        } else {
            addEachBit(x, y, z);
        }
    }

    /** For cells that a brick holds a whole number of. */
    private void addCellsOfBrick(int x, int y, int z) {
        int edge = 1 << up;
        int across = EDGE >> up;
        long square = Bricks.rectangle(0, 0, edge, edge);
        for (int layer = 0; layer < EDGE; layer++) {
            for (int row = 0; row < across; row++) {
                int first = cells.indexOf(x * across, y * across + (layer >> up), z * across + row);
                long bits = mask[layer] >>> (row * edge * EDGE);
                for (int column = 0; column < across; column++) {
                    counts[first + column] += Long.bitCount((bits >>> (column * edge)) & square);
                }
            }
        }
    }

    private void addEachBit(int x, int y, int z) {
        for (int layer = 0; layer < EDGE; layer++) {
            for (long left = mask[layer]; left != 0; left &= left - 1) {
                int bit = Long.numberOfTrailingZeros(left);
                addCube(x * EDGE + (bit & 7), y * EDGE + layer, z * EDGE + (bit >> 3), 0);
            }
        }
    }

    /** Adds an opaque cube of {@code 1 << shift} data cells, placed in units of its own edge. */
    private void addCube(int x, int y, int z, int shift) {
        if (shift <= up) {
            counts[indexAround(x, y, z, shift)] += 1 << (3 * shift);
            return;
        }
        Box full = Box.cube(x, y, z, 1).scaled(1 << (shift - up)).intersect(cells);
        if (full.isEmpty()) {
            return;
        }
        for (int layer = full.minY(); layer < full.maxY(); layer++) {
            for (int row = full.minZ(); row < full.maxZ(); row++) {
                int first = cells.indexOf(full.minX(), layer, row);
                Arrays.fill(counts, first, first + full.maxX() - full.minX(), 1 << fullShift());
            }
        }
    }

    private int indexAround(int x, int y, int z, int shift) {
        return cells.indexOf(x >> (up - shift), y >> (up - shift), z >> (up - shift));
    }
}

package org.ragnavoxel.voxel;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.BrickMasks;

/**
 * A read-only view of one aligned block of 64³ cells of a volume, or of as much of it as the volume
 * has. It is how to read many voxels quickly: skip a uniform block, then its uniform bricks, and
 * unpack the rest a brick at a time. Coordinates are world cells of the volume's level. Immutable.
 */
public final class VoxelBlock {
    /** The cells along an edge of a whole block. */
    public static final int CELLS = Block.CELLS;

    /** The cells along an edge of a brick. */
    public static final int BRICK_CELLS = EDGE;

    private final Block block;
    private final Region region;

    VoxelBlock(Block block, Region region) {
        this.block = block;
        this.region = region;
    }

    /** Returns the level and the bounds. */
    public Region region() {
        return region;
    }

    /** Returns the id of every cell, or {@link VoxelVolume#MIXED}. */
    public int uniformId() {
        Box bricks = region.bricks();
        return bricks.count() == Block.BRICKS ? block.uniformId() : block.uniformIdIn(bricks);
    }

    /** Returns the id of a cell. */
    public int get(int x, int y, int z) {
        region.requireCell(x, y, z);
        return block.get(x, y, z);
    }

    /** Returns the id that fills the brick around a cell, or {@link VoxelVolume#MIXED}. */
    public int brickId(int x, int y, int z) {
        return block.brickId(brickAround(x, y, z));
    }

    /**
     * Writes the 512 ids of the brick around a cell, each at {@code 64 y + 8 z + x} counted from
     * the brick's lowest corner.
     */
    public void readBrick(int x, int y, int z, int[] ids) {
        Objects.checkFromIndexSize(0, EDGE * EDGE * EDGE, ids.length);
        BrickMasks brick = new BrickMasks().at(block, brickAround(x, y, z));
        Arrays.fill(ids, 0, EDGE * EDGE * EDGE, brick.id(0));
        for (int index = 1; index < brick.idCount(); index++) {
            int id = brick.id(index);
            for (int layer = 0; layer < EDGE; layer++) {
                for (long left = brick.cells(index, layer); left != 0; left &= left - 1) {
                    ids[layer * Long.SIZE + Long.numberOfTrailingZeros(left)] = id;
                }
            }
        }
    }

    /**
     * Writes which cells of the brick around a cell have an id that passes a test: eight words, one
     * for each Y, with a cell at bit {@code 8 z + x}. It is far quicker than {@link #readBrick}.
     */
    public void selectInBrick(int x, int y, int z, IntPredicate test, long[] mask) {
        Objects.checkFromIndexSize(0, EDGE, mask.length);
        int brick = brickAround(x, y, z);
        int id = block.brickId(brick);
        if (id == VoxelVolume.MIXED) {
            block.select(brick, test, mask);
        } else {
            Arrays.fill(mask, 0, EDGE, test.test(id) ? -1 : 0);
        }
    }

    /** Returns whether any cell has an id, without unpacking. */
    public boolean contains(int id) {
        if (block.uniformId() != VoxelVolume.MIXED) {
            return block.uniformId() == id;
        }
        var brick = new BrickMasks();
        boolean[] found = {false};
        region.bricks()
                .forEach(
                        (x, y, z) ->
                                found[0] |=
                                        brick.at(block, Block.brickIndex(x, y, z)).indexOf(id, 0)
                                                >= 0);
        return found[0];
    }

    /** Counts the cells that have an id. */
    public int count(int id) {
        var brick = new BrickMasks();
        int[] count = {0};
        region.bricks()
                .forEach(
                        (x, y, z) -> {
                            int index = brick.at(block, Block.brickIndex(x, y, z)).indexOf(id, 0);
                            for (int layer = 0; index >= 0 && layer < EDGE; layer++) {
                                count[0] += Long.bitCount(brick.cells(index, layer));
                            }
                        });
        return count[0];
    }

    private int brickAround(int x, int y, int z) {
        region.requireCell(x, y, z);
        return Block.brickIndex(x >> 3, y >> 3, z >> 3);
    }

    @Override
    public String toString() {
        return "VoxelBlock[" + region + "]";
    }
}

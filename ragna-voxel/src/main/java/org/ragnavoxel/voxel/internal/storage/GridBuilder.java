package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A box of bricks that can be painted. A block stays shared until part of it changes. */
public final class GridBuilder {
    private final Box bricks;
    private final Box blockBox;
    private final Block[] blocks;
    private final @Nullable BlockBuilder[] opened;
    private Block lastUniform = Block.AIR;

    /** Starts with air. */
    public GridBuilder(Box bricks) {
        this.bricks = bricks;
        blockBox = bricks.touched(3);
        blocks = new Block[blockBox.count()];
        opened = new @Nullable BlockBuilder[blocks.length];
        Arrays.fill(blocks, Block.AIR);
    }

    public Box bricks() {
        return bricks;
    }

    /** Returns whether a block is known to hold nothing but {@code id}. */
    public boolean blockIs(int x, int y, int z, int id) {
        int index = blockBox.indexOf(x, y, z);
        return opened[index] == null && blocks[index].uniformId() == id;
    }

    /** Returns whether a brick is known to hold nothing but {@code id}. */
    public boolean brickIs(int x, int y, int z, int id) {
        int index = blockIndex(x, y, z);
        int brick = Block.brickIndex(x, y, z);
        BlockBuilder builder = opened[index];
        return (builder == null ? blocks[index].brickId(brick) : builder.brickId(brick)) == id;
    }

    /** Fills one brick of the box. */
    public void fillBrick(int x, int y, int z, int id) {
        if (!brickIs(x, y, z, id)) {
            open(blockIndex(x, y, z)).fill(Block.brickIndex(x, y, z), id);
        }
    }

    /** Paints the cells of a mask in one brick of the box. */
    public void paintBrick(int x, int y, int z, long[] mask, int id) {
        long any = 0;
        long all = -1;
        for (int layer = 0; layer < EDGE; layer++) {
            any |= mask[layer];
            all &= mask[layer];
        }
        if (all == -1) {
            fillBrick(x, y, z, id);
        } else if (any != 0 && !brickIs(x, y, z, id)) {
            open(blockIndex(x, y, z)).paint(Block.brickIndex(x, y, z), mask, id);
        }
    }

    /** Fills a box of bricks, clipped, whole blocks at once. */
    public void fillBricks(Box box, int id) {
        Box clipped = box.intersect(bricks);
        if (clipped.isEmpty()) {
            return;
        }
        if (lastUniform.uniformId() != id) {
            lastUniform = Block.uniform(id);
        }
        clipped.touched(3).forEach((x, y, z) -> copyBlock(x, y, z, lastUniform, clipped));
    }

    /** Copies the bricks that both boxes hold, sharing whole blocks. */
    public void paste(Grid from) {
        Box common = from.bricks().intersect(bricks);
        if (!common.isEmpty()) {
            common.touched(3).forEach((x, y, z) -> copyBlock(x, y, z, from.block(x, y, z), common));
        }
    }

    /** Returns a snapshot. Later changes copy the blocks that they touch. */
    public Grid build() {
        for (int index = 0; index < blocks.length; index++) {
            BlockBuilder builder = opened[index];
            if (builder != null) {
                blocks[index] = builder.build();
                opened[index] = null;
            }
        }
        return new Grid(bricks, blocks.clone());
    }

    private void copyBlock(int blockX, int blockY, int blockZ, Block from, Box within) {
        int index = blockBox.indexOf(blockX, blockY, blockZ);
        if (within.contains(bricks.inBlock(blockX, blockY, blockZ))) {
            blocks[index] = from;
            opened[index] = null;
        } else if (from.uniformId() == Bricks.MIXED
                || !blockIs(blockX, blockY, blockZ, from.uniformId())) {
            BlockBuilder builder = open(index);
            within.inBlock(blockX, blockY, blockZ)
                    .forEach((x, y, z) -> builder.copy(from, Block.brickIndex(x, y, z)));
        }
    }

    private int blockIndex(int brickX, int brickY, int brickZ) {
        return blockBox.indexOf(brickX >> 3, brickY >> 3, brickZ >> 3);
    }

    private BlockBuilder open(int index) {
        BlockBuilder builder = opened[index];
        if (builder == null) {
            builder = new BlockBuilder(blocks[index]);
            opened[index] = builder;
        }
        return builder;
    }
}

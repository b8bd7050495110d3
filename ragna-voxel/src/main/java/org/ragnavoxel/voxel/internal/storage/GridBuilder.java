package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A box of bricks that can be painted. A block stays shared until part of it changes. */
public final class GridBuilder {
    private final Box bricks;
    private final Box blockBox;

    /** Null where the block is that of {@link #lazy}. */
    private final @Nullable Block[] blocks;

    private final @Nullable BlockBuilder[] opened;

    /** Has a bit for each block that is open, and maybe for others. */
    private final BitSet everOpened = new BitSet();

    private final BrickBuilder scratch = new BrickBuilder();
    private @Nullable LazyBlocks lazy;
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

    /** Returns the id that a block is known to be full of, or {@link Bricks#MIXED}. */
    public int blockId(int x, int y, int z) {
        int index = blockBox.indexOf(x, y, z);
        return opened[index] == null ? packed(index).uniformId() : MIXED;
    }

    /** Returns the id that a brick is known to be full of, or {@link Bricks#MIXED}. */
    public int brickId(int x, int y, int z) {
        int index = blockIndex(x, y, z);
        int brick = Block.brickIndex(x, y, z);
        BlockBuilder builder = opened[index];
        return builder == null ? packed(index).brickId(brick) : builder.brickId(brick);
    }

    /** Returns whether a block is known to hold nothing but {@code id}. */
    public boolean blockIs(int x, int y, int z, int id) {
        return blockId(x, y, z) == id;
    }

    /** Returns whether a brick is known to hold nothing but {@code id}. */
    public boolean brickIs(int x, int y, int z, int id) {
        return brickId(x, y, z) == id;
    }

    /** Takes out of a mask the cells of a brick whose id fails a test. */
    public void keepWhere(int x, int y, int z, IntPredicate test, long[] mask) {
        BrickBuilder brick = view(x, y, z);
        for (int index = 0; index < brick.idCount(); index++) {
            if (!test.test(brick.id(index))) {
                for (int layer = 0; layer < EDGE; layer++) {
                    mask[layer] &= ~brick.cells(index, layer);
                }
            }
        }
    }

    /** Fills one brick of the box. */
    public void fillBrick(int x, int y, int z, int id) {
        if (!brickIs(x, y, z, id)) {
            open(blockIndex(x, y, z)).fill(Block.brickIndex(x, y, z), id);
        }
    }

    /** Sets one cell of the box. */
    public void setCell(int x, int y, int z, int id) {
        if (!brickIs(x >> 3, y >> 3, z >> 3, id)) {
            open(blockBox.indexOf(x >> 6, y >> 6, z >> 6))
                    .set(Block.brickIndex(x >> 3, y >> 3, z >> 3), Block.brickIndex(x, y, z), id);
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
        if (clipped.maxY() - clipped.minY() == 1
                && clipped.maxZ() - clipped.minZ() == 1
                && clipped.maxX() - clipped.minX() <= 2 * EDGE) {
            for (int x = clipped.minX(); x < clipped.maxX(); x++) {
                fillBrick(x, clipped.minY(), clipped.minZ(), id);
            }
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

    /** Takes every block of a grid that has the same box, in place of all that was painted. */
    public void reset(Grid from) {
        lazy = from.copyBlocks(blocks);
        Arrays.fill(opened, null);
    }

    /** Returns a snapshot. Later changes copy the blocks that they touch. */
    public Grid build() {
        for (int i = everOpened.nextSetBit(0); i >= 0; i = everOpened.nextSetBit(i + 1)) {
            pack(i);
        }
        everOpened.clear();
        return new Grid(bricks, blocks.clone(), lazy);
    }

    /**
     * Gives a block its compact form now, for a caller that has finished with it, and returns it.
     */
    public Block pack(int x, int y, int z) {
        int index = blockBox.indexOf(x, y, z);
        pack(index);
        return packed(index);
    }

    /** Replaces a block, and all that was painted in it. */
    public void put(int x, int y, int z, Block block) {
        int index = blockBox.indexOf(x, y, z);
        blocks[index] = block;
        opened[index] = null;
    }

    private Block packed(int index) {
        Block block = blocks[index];
        return block != null ? block : Objects.requireNonNull(lazy).at(index);
    }

    private void pack(int index) {
        BlockBuilder builder = opened[index];
        if (builder != null) {
            blocks[index] = builder.build();
            opened[index] = null;
        }
    }

    private void copyBlock(int blockX, int blockY, int blockZ, Block from, Box within) {
        int index = blockBox.indexOf(blockX, blockY, blockZ);
        int id = from.uniformId();
        if (id != MIXED && blockIs(blockX, blockY, blockZ, id)) {
            return;
        }
        Box part = within.inBlock(blockX, blockY, blockZ);
        if (!part.contains(bricks.inBlock(blockX, blockY, blockZ))) {
            BlockBuilder builder = open(index);
            part.forEach((x, y, z) -> builder.copy(from, Block.brickIndex(x, y, z)));
        } else if (id == MIXED || !holdsOnly(part, id)) {
            blocks[index] = from;
            opened[index] = null;
        }
    }

    private boolean holdsOnly(Box part, int id) {
        for (int y = part.minY(); y < part.maxY(); y++) {
            for (int z = part.minZ(); z < part.maxZ(); z++) {
                for (int x = part.minX(); x < part.maxX(); x++) {
                    if (!brickIs(x, y, z, id)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** Returns a brick to read, which is good until the next call. */
    private BrickBuilder view(int x, int y, int z) {
        int id = brickId(x, y, z);
        if (id != MIXED) {
            return scratch.reset(id);
        }
        int index = blockIndex(x, y, z);
        int brick = Block.brickIndex(x, y, z);
        BlockBuilder builder = opened[index];
        return builder == null ? scratch.load(packed(index), brick) : builder.mixedBrick(brick);
    }

    private int blockIndex(int brickX, int brickY, int brickZ) {
        return blockBox.indexOf(brickX >> 3, brickY >> 3, brickZ >> 3);
    }

    private BlockBuilder open(int index) {
        BlockBuilder builder = opened[index];
        if (builder == null) {
            builder = new BlockBuilder(packed(index));
            opened[index] = builder;
            everOpened.set(index);
        }
        return builder;
    }
}

package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * An immutable box of bricks, held in world-aligned blocks. What a block holds outside the box has
 * no meaning, which lets grids share blocks.
 */
public final class Grid {
    /** A chunk is {@code 1 << CHUNK_BRICKS_SHIFT} bricks of voxels wide. */
    private static final int CHUNK_BRICKS_SHIFT = 7;

    private final Box bricks;
    private final Box blockBox;

    /** Null where the block is that of {@link #lazy}. */
    private final @Nullable Block[] blocks;

    private final @Nullable LazyBlocks lazy;
    private final boolean forgiving;

    Grid(Box bricks, Block[] blocks) {
        this(bricks, blocks, null);
    }

    Grid(Box bricks, @Nullable Block[] blocks, @Nullable LazyBlocks lazy) {
        this(bricks, blocks, lazy, false);
    }

    private Grid(
            Box bricks, @Nullable Block[] blocks, @Nullable LazyBlocks lazy, boolean forgiving) {
        this.lazy = lazy;
        this.forgiving = forgiving;
        this.bricks = bricks;
        blockBox = bricks.touched(3);
        this.blocks = blocks;
    }

    public Box bricks() {
        return bricks;
    }

    /** Returns the same cells some blocks further on. The grid must not be lazy. */
    public Grid movedByBlocks(int x, int y, int z) {
        return new Grid(bricks.moved(x << 3, y << 3, z << 3), blocks, null);
    }

    /** Returns a block that the box touches. */
    public Block block(int x, int y, int z) {
        return blockAt(blockBox.indexOf(x, y, z));
    }

    /** Copies the blocks by place, and returns what makes those that it has left null. */
    @Nullable LazyBlocks copyBlocks(@Nullable Block[] out) {
        System.arraycopy(blocks, 0, out, 0, blocks.length);
        return lazy;
    }

    /** Returns whether it makes blocks as they are read, so that its size may grow. */
    public boolean isLazy() {
        return lazy != null;
    }

    /** Returns a view for queries, which gives a rough block where one cannot be made. */
    public Grid forgiving() {
        return lazy == null ? this : new Grid(bricks, blocks, lazy, true);
    }

    /** Returns whether a block that the box touches has been made. */
    public boolean has(int x, int y, int z) {
        int place = placeOf(x, y, z);
        return lazy == null || blocks[place] != null || lazy.peek(place) != null;
    }

    /** Returns whether it has every block, so that no read can fail. */
    public boolean isComplete() {
        return lazy == null || lazy.isComplete();
    }

    /** Returns whether it has had every block, so that no read is likely to fail. */
    public boolean isProven() {
        return lazy == null || lazy.isProven();
    }

    /** Lets go of the blocks that can be made again. */
    public void forget() {
        if (lazy != null) {
            lazy.forget();
        }
    }

    /** Makes the blocks that it lacks, as far as their source does not throw. */
    public void complete(Consumer<Throwable> failures) {
        if (lazy != null) {
            lazy.makeAll(failures);
        }
    }

    /** Returns a complete grid, with rough blocks in place of those that have not been made. */
    public Grid approximated() {
        return lazy == null ? this : lazy.approximating(blocks);
    }

    /** Checks that the grid, whose cells are of {@code level}, holds the whole of a chunk. */
    public void requireChunk(int x, int y, int z, int level) {
        int shift = CHUNK_BRICKS_SHIFT - level;
        if (shift < 0
                || !bricks.contains(Box.cube(x << shift, y << shift, z << shift, 1 << shift))) {
            throw new IllegalStateException(
                    "Asked for chunk (%d, %d, %d), the reader gave other cells: %s at level %d"
                            .formatted(x, y, z, bricks.scaled(Bricks.EDGE), level));
        }
    }

    /** Returns a part of the box, with no cell copied. */
    public Grid slice(Box part) {
        Box touched = part.touched(3);
        Block[] shared = new Block[touched.count()];
        touched.forEach((x, y, z) -> shared[touched.indexOf(x, y, z)] = block(x, y, z));
        return new Grid(part, shared);
    }

    /** Returns the id of every cell in a part of the box, or {@link Bricks#MIXED}. */
    public int uniformId(Box part) {
        int id = brickId(part.minX(), part.minY(), part.minZ());
        Box touched = part.touched(3);
        for (int y = touched.minY(); y < touched.maxY(); y++) {
            for (int z = touched.minZ(); z < touched.maxZ(); z++) {
                for (int x = touched.minX(); x < touched.maxX(); x++) {
                    if (id == MIXED || block(x, y, z).uniformIdIn(part.inBlock(x, y, z)) != id) {
                        return MIXED;
                    }
                }
            }
        }
        return id;
    }

    /** Returns the size of the arrays that the grid keeps alive. */
    public long bytes() {
        long bytes = 4L * blocks.length;
        for (int place = 0; place < blocks.length; place++) {
            Block block = blocks[place] != null || lazy == null ? blocks[place] : lazy.peek(place);
            bytes += block == null ? 0 : block.bytes();
        }
        return bytes;
    }

    /** Returns that size without the blocks that are made as they are read. */
    public long ownBytes() {
        long bytes = 4L * blocks.length;
        for (Block block : blocks) {
            bytes += block == null ? 0 : block.bytes();
        }
        return bytes;
    }

    private int brickId(int x, int y, int z) {
        return block(x >> 3, y >> 3, z >> 3).brickId(Block.brickIndex(x, y, z));
    }

    /** Returns how many blocks the box touches. Their places count up from 0, X fastest. */
    public int blockCount() {
        return blocks.length;
    }

    public int placeOf(int x, int y, int z) {
        return blockBox.indexOf(x, y, z);
    }

    public Block blockAt(int place) {
        Block block = blocks[place];
        return block != null ? block : make(place);
    }

    private Block make(int place) {
        LazyBlocks maker = Objects.requireNonNull(lazy);
        return forgiving ? maker.atOrRough(place) : maker.at(place);
    }

    /** Returns the bricks of the box that lie in the block at a place. */
    public Box bricksAt(int place) {
        return bricks.inBlockAt(place);
    }

    /** Returns a grid with other blocks at the first {@code count} of some places. */
    public Grid replacing(int[] places, int count, IntFunction<Block> blockAtIndex) {
        @Nullable Block[] copy = new Block[blocks.length];
        LazyBlocks rest = copyBlocks(copy);
        for (int i = 0; i < count; i++) {
            copy[places[i]] = blockAtIndex.apply(i);
        }
        return new Grid(bricks, copy, rest);
    }

    /**
     * Returns the next place at which a grid of the same box may have another block, or their
     * count.
     */
    @SuppressWarnings("ReferenceEquality") // An edit keeps the very blocks that it leaves alone.
    public int nextUnshared(Grid other, int from) {
        if (lazy != null && other.lazy != null && lazy != other.lazy) {
            return from;
        }
        @Nullable Block[] mine = blocks;
        @Nullable Block[] theirs = other.blocks;
        int place = from;
        while (place < mine.length && mine[place] == theirs[place]) {
            place++;
        }
        return place;
    }
}

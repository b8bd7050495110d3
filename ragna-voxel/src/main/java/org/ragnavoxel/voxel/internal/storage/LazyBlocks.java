package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of a chunk, each made when it is first read. The source always gives the same cells,
 * so a grid over them is as immutable as any other, and its edited versions share them. Any thread
 * may read, and none waits for another: where two make the same block, the first to finish counts.
 */
public final class LazyBlocks {
    /** Makes cells, for boxes of bricks. */
    public interface Source {
        /** Returns the id that is known to fill a box, or else {@link Bricks#MIXED}. */
        int classify(Box bricks);

        Grid read(Box bricks);

        /** Returns whether it is asked for one block at a time, and never to classify. */
        default boolean readsSingleBlocks() {
            return false;
        }

        /** Returns rough cells without doing what may fail. */
        Grid approximate(Box bricks);

        /** Throws if there is no memory for more cells. Those for a save may take a little more. */
        void requireRoom(boolean toSave);

        /** Hears that a reader has been given rough cells, because of what was thrown. */
        void failed(RuntimeException cause);

        /** Hears that the blocks have come to take some more bytes, or fewer. */
        void grown(long bytes);
    }

    /**
     * Blocks are classified in cubes, and made in upright tiles, {@code 1 << TILE_SHIFT} blocks
     * wide. Smaller ones cost a source more for each cell, and larger ones keep a reader waiting.
     */
    private static final int TILE_SHIFT = 1;

    /** A place for each block of a chunk of voxels. It stays empty, so that all can share it. */
    private static final @Nullable Block[] NONE = new Block[4096];

    private record RoughBlock(int place, Block block) {}

    private final Box bricks;
    private final Box blockBox;
    private final Source source;

    /**
     * Written under the lock. A reader that misses a write takes the slow way to the same block.
     */
    private @Nullable Block[] made = NONE;

    private int missing;
    private long madeBytes;

    /** Whether the source has made every block, and has not failed since. */
    private volatile boolean proven;

    /** Null until a forgiving reader has met a failure. One is enough, as memory may be short. */
    private volatile @Nullable RoughBlock lastRough;

    /** Takes the bricks of a chunk, at a level at which that is at least two blocks wide. */
    public LazyBlocks(Box bricks, Source source) {
        this.bricks = bricks;
        this.source = source;
        blockBox = bricks.touched(3);
        missing = blockBox.count();
    }

    public Grid grid() {
        int count = blockBox.count();
        return new Grid(bricks, count == NONE.length ? NONE : new Block[count], this);
    }

    public synchronized boolean isComplete() {
        return missing == 0;
    }

    /** Returns whether it is complete, or has been and can be expected to become so again. */
    public boolean isProven() {
        return proven;
    }

    /** Lets go of the blocks that it has made. Whoever reads one again gets an equal one. */
    public void forget() {
        long freed;
        synchronized (this) {
            freed = madeBytes;
            made = NONE;
            madeBytes = 0;
            missing = blockBox.count();
        }
        source.grown(-freed);
    }

    /** Makes the blocks that a box of bricks touches. */
    public void make(Box part) {
        make(part, false);
    }

    private void make(Box part, boolean toSave) {
        part.touched(3)
                .forEach(
                        (x, y, z) -> {
                            int place = blockBox.indexOf(x, y, z);
                            if (made[place] == null) {
                                makeAt(place, toSave);
                            }
                        });
    }

    /** Makes every block that it can, and goes on past each tile for which the source throws. */
    void makeAll(Consumer<Throwable> failures) {
        int edge = 1 << (3 + TILE_SHIFT);
        boolean failed = false;
        for (int z = bricks.minZ(); z < bricks.maxZ() && !isComplete(); z += edge) {
            for (int x = bricks.minX(); x < bricks.maxX(); x += edge) {
                try {
                    make(new Box(x, bricks.minY(), z, x + edge, bricks.maxY(), z + edge), true);
                } catch (RuntimeException | Error failure) {
                    failed = true;
                    failures.accept(failure);
                }
            }
        }
        // Another thread may have let the first blocks go before the last were made.
        if (!failed) {
            proven = true;
        }
    }

    /** Returns a grid of some blocks, and in their gaps those that are made, or else rough ones. */
    Grid approximating(@Nullable Block[] own) {
        Grid coarse = source.approximate(bricks);
        var all = new Block[own.length];
        for (int place = 0; place < all.length; place++) {
            Block block = own[place] != null ? own[place] : made[place];
            all[place] = block != null ? block : coarse.blockAt(place);
        }
        return new Grid(bricks, all);
    }

    /** Returns the block at a place if it has been made. */
    @Nullable Block peek(int place) {
        return made[place];
    }

    Block at(int place) {
        Block block = made[place];
        return block != null ? block : makeAt(place, false);
    }

    /** Returns the block at a place, or a rough one if the source fails or has failed. */
    Block atOrRough(int place) {
        Block block = made[place];
        if (block != null) {
            return block;
        }
        RoughBlock rough = lastRough;
        if (rough == null) {
            try {
                return makeAt(place, false);
            } catch (RuntimeException failure) {
                source.failed(failure);
            }
        }
        if (rough == null || rough.place != place) {
            rough = new RoughBlock(place, source.approximate(bricks.inBlockAt(place)).blockAt(0));
            lastRough = rough;
        }
        return rough.block;
    }

    private Block makeAt(int place, boolean toSave) {
        try {
            source.grown(keep(cellsAround(place, toSave)));
        } catch (RuntimeException failure) {
            proven = isComplete();
            throw failure;
        }
        return at(place);
    }

    private Grid cellsAround(int place, boolean toSave) {
        if (source.readsSingleBlocks()) {
            return source.read(bricks.inBlockAt(place));
        }
        int shift = 3 + TILE_SHIFT;
        Box cube = bricks.inBlockAt(place).touched(shift).scaled(1 << shift);
        int id = source.classify(cube);
        Grid cells;
        if (id == MIXED) {
            source.requireRoom(toSave || proven);
            cells =
                    source.read(
                            new Box(
                                    cube.minX(),
                                    bricks.minY(),
                                    cube.minZ(),
                                    cube.maxX(),
                                    bricks.maxY(),
                                    cube.maxZ()));
        } else {
            var filled = new GridBuilder(cube);
            filled.fillBricks(cube, id);
            cells = filled.build();
        }
        return cells;
    }

    /** Takes the blocks that are still missing, and returns their size. */
    @SuppressWarnings("ReferenceEquality") // The empty array is known by its identity.
    private synchronized long keep(Grid cells) {
        long[] bytes = {0};
        if (made == NONE) {
            made = new Block[blockBox.count()];
            bytes[0] = (long) Long.BYTES * made.length;
        }
        cells.bricks()
                .touched(3)
                .forEach(
                        (x, y, z) -> {
                            int place = blockBox.indexOf(x, y, z);
                            if (made[place] == null) {
                                Block block = cells.block(x, y, z);
                                made[place] = block;
                                bytes[0] += block.bytes();
                                missing--;
                            }
                        });
        madeBytes += bytes[0];
        proven |= missing == 0;
        return bytes[0];
    }
}

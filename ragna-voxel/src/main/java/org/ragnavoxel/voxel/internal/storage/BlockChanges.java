package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;

/** The blocks whose cells differ between two versions of a grid, before and after. Immutable. */
@SuppressWarnings("ReferenceEquality") // An edit keeps the very blocks that it leaves alone.
public final class BlockChanges {
    /** Takes a block that changed, with the bricks of it that lie in the grid. */
    public interface Visitor {
        void visit(Box bricks, Block before, Block after);
    }

    private static final int[] NO_FLUIDS = {};

    private static final int BYTES_A_BLOCK = 12;
    private static final int OWN_BYTES = 200;

    private final Box bricks;

    /** The blocks' places in the grid, rising. */
    private int[] places = new int[4];

    private Block[] before = new Block[4];
    private Block[] after = new Block[4];
    private int count;
    private long beforeBytes;
    private long afterBytes;

    private BlockChanges(Box bricks) {
        this.bricks = bricks;
    }

    /** Compares two grids of the same box. */
    public static BlockChanges between(Grid old, Grid now) {
        var changes = new BlockChanges(old.bricks());
        var comparer = new BlockComparer();
        for (int place = old.nextUnshared(now, 0);
                place < old.blockCount();
                place = old.nextUnshared(now, place + 1)) {
            Block was = old.blockAt(place);
            Block is = now.blockAt(place);
            if (was != is && !comparer.same(was, is, old.bricksAt(place))) {
                changes.add(place, was, is);
            }
        }
        return changes;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    public int size() {
        return count;
    }

    /** Returns the size of the blocks that came, less that of those that went. */
    public long growth() {
        return afterBytes - beforeBytes;
    }

    /** Returns the size of the blocks that came. */
    public long addedBytes() {
        return afterBytes;
    }

    /** Returns about how much heap it keeps alive. */
    public long bytes() {
        return OWN_BYTES + (long) BYTES_A_BLOCK * places.length + beforeBytes + afterBytes;
    }

    /** Returns the least box of bricks that holds the blocks. */
    public Box bounds() {
        Box all = Box.cube(0, 0, 0, 0);
        for (int i = 0; i < count; i++) {
            all = all.union(bricks.inBlockAt(places[i]));
        }
        return all;
    }

    public void forEach(Visitor visitor) {
        for (int i = 0; i < count; i++) {
            visitor.visit(bricks.inBlockAt(places[i]), before[i], after[i]);
        }
    }

    /**
     * Joins these changes with later ones to the same grid. A cell that something else changed in
     * between starts from that if the later ones change it, and else keeps its earlier change.
     */
    public BlockChanges then(BlockChanges later) {
        var both = new BlockChanges(bricks);
        int i = 0;
        int j = 0;
        while (i < count || j < later.count) {
            int mine = i < count ? places[i] : Integer.MAX_VALUE;
            int theirs = j < later.count ? later.places[j] : Integer.MAX_VALUE;
            if (mine < theirs) {
                both.add(mine, before[i], after[i]);
                i++;
            } else if (theirs < mine) {
                both.add(theirs, later.before[j], later.after[j]);
                j++;
            } else {
                both.addJoined(mine, this, i++, later.before[j], later.after[j++]);
            }
        }
        return both;
    }

    /**
     * Returns a grid in which each cell that changed is as before, unless it has changed again.
     * Liquid that has flowed in or out since is no such change.
     *
     * @param fluids 1 for air and each liquid that flows, and 0 for other ids; or else empty
     */
    public Grid revert(Grid now, int[] fluids) {
        return now.replacing(places, count, i -> reverted(i, now.blockAt(places[i]), fluids));
    }

    /** Returns whether {@link #revert} would take every cell back. */
    public boolean standsIn(Grid now, int[] fluids) {
        var comparer = new BlockComparer();
        long[] changed = new long[EDGE];
        long[] again = new long[EDGE];
        long overlap = 0;
        for (int i = 0; i < count && overlap == 0; i++) {
            Block block = now.blockAt(places[i]);
            for (int brick = 0; brick < Block.BRICKS && block != after[i]; brick++) {
                if (comparer.differences(before[i], after[i], brick, changed)
                        && comparer.differences(after[i], block, brick, again)) {
                    leaveOutFlow(after[i], block, brick, fluids, again);
                    for (int y = 0; y < EDGE; y++) {
                        overlap |= changed[y] & again[y];
                    }
                }
            }
        }
        return overlap == 0;
    }

    private void addJoined(int place, BlockChanges earlier, int i, Block between, Block last) {
        Block start = earlier.before[i];
        Block end = last;
        if (!earlier.isStill(i, between)) {
            start =
                    earlier.overlay(
                            i,
                            earlier.before[i],
                            earlier.reverted(i, between, NO_FLUIDS),
                            between,
                            last,
                            NO_FLUIDS);
            end = earlier.overlay(i, earlier.after[i], last, between, last, NO_FLUIDS);
        }
        if (!new BlockComparer().same(start, end, bricks.inBlockAt(place))) {
            add(place, start, end);
        }
    }

    private boolean isStill(int i, Block now) {
        return now == after[i]
                || new BlockComparer().same(now, after[i], bricks.inBlockAt(places[i]));
    }

    private Block reverted(int i, Block now, int[] fluids) {
        return isStill(i, now) ? before[i] : overlay(i, before[i], now, after[i], now, fluids);
    }

    /** Takes the cells that are fluid in both of two blocks out of a brick's mask. */
    private static void leaveOutFlow(Block one, Block other, int brick, int[] fluids, long[] mask) {
        if (fluids.length > 0) {
            long[] fluid = new long[2 * EDGE];
            one.select(brick, fluids, 0, fluid, 0);
            other.select(brick, fluids, 0, fluid, EDGE);
            for (int y = 0; y < EDGE; y++) {
                mask[y] &= ~(fluid[y] & fluid[EDGE + y]);
            }
        }
    }

    /** Lays a source's cells over a block wherever a change is, unless two other blocks differ. */
    private Block overlay(int i, Block source, Block onto, Block one, Block other, int[] fluids) {
        var comparer = new BlockComparer();
        var out = new BlockBuilder(onto);
        var cells = new BrickMasks();
        long[] changed = new long[EDGE];
        long[] mask = new long[EDGE];
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            if (!comparer.differences(before[i], after[i], brick, changed)) {
                continue;
            }
            if (comparer.differences(one, other, brick, mask)) {
                leaveOutFlow(one, other, brick, fluids, mask);
                for (int y = 0; y < EDGE; y++) {
                    changed[y] &= ~mask[y];
                }
            }
            cells.at(source, brick);
            for (int index = 0; index < cells.idCount(); index++) {
                if (cells.select(index, changed, mask)) {
                    out.paint(brick, mask, cells.id(index));
                }
            }
        }
        return out.build();
    }

    private void add(int place, Block was, Block is) {
        if (count == places.length) {
            places = Arrays.copyOf(places, 2 * count);
            before = Arrays.copyOf(before, 2 * count);
            after = Arrays.copyOf(after, 2 * count);
        }
        places[count] = place;
        before[count] = was;
        after[count++] = is;
        beforeBytes += was.bytes();
        afterBytes += is.bytes();
    }
}

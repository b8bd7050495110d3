package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import org.jspecify.annotations.Nullable;

/**
 * Single cells set over a block, kept in a hash table until the block is wanted. Only {@link #set}
 * changes what {@link #get} reads, so other threads may read while it is being built.
 */
public final class CellBuffer {
    private static final int FIRST_SLOTS = 16;

    /** With a table this large, a new block costs less for each cell than a larger table would. */
    private static final int MOST_SLOTS = 8192;

    private static final int CELL_SHIFT = 16;
    private static final int BRICK_SHIFT = CELL_SHIFT + 9;
    private static final long USED = 1L << (BRICK_SHIFT + 9);

    private Block base;
    private @Nullable Block built;

    /** From the top: {@link #USED}, 9 bits of brick, 9 of {@code 64 y + 8 z + x}, and 16 of id. */
    private long[] slots = new long[FIRST_SLOTS];

    private int count;

    public CellBuffer(Block base) {
        this.base = base;
    }

    /** Returns the id of a cell; only the low six bits of each coordinate count. */
    public int get(int x, int y, int z) {
        long entry = slots[slotOf(keyOf(x, y, z))];
        return entry != 0 ? (char) entry : base.get(x, y, z);
    }

    /** Returns the block under the cells that were set. */
    public Block base() {
        return base;
    }

    /**
     * Sets a cell and returns its last id, or {@link Bricks#MIXED} if that is in a mixed brick of
     * the {@link #base}. Reading it there would miss the cache, and take longer than all the rest.
     */
    public int set(int x, int y, int z, int id, BlockWriter writer) {
        if (built != null || 2 * count == MOST_SLOTS) {
            base = build(writer);
            built = null;
            slots = new long[FIRST_SLOTS];
            count = 0;
        }
        long key = keyOf(x, y, z);
        int slot = slotOf(key);
        long entry = slots[slot];
        int last = entry != 0 ? (char) entry : base.brickId(brickOf(key));
        if (last == id) {
            return last;
        }
        slots[slot] = key | id;
        if (entry == 0 && 2 * ++count > slots.length) {
            grow();
        }
        return last;
    }

    /** Returns the block with every cell set so far. */
    public Block build(BlockWriter writer) {
        if (built == null) {
            built = count == 0 ? base : merge(writer);
        }
        return built;
    }

    private Block merge(BlockWriter writer) {
        int[] ends = new int[BRICKS];
        long[] sorted = sortByBrick(ends);
        var cells = new BrickBuilder();
        int next = 0;
        for (int brick = 0; brick < BRICKS; brick++) {
            if (next == ends[brick]) {
                continue;
            }
            int id = base.brickId(brick);
            var _ = id == MIXED ? cells.load(base, brick) : cells.reset(id);
            for (; next < ends[brick]; next++) {
                cells.set((int) (sorted[next] >> CELL_SHIFT) & (BRICKS - 1), (char) sorted[next]);
            }
            writer.put(brick, cells);
        }
        return writer.applyTo(base);
    }

    /** A counting sort, which also writes where each brick's entries end. */
    private long[] sortByBrick(int[] ends) {
        long[] entries = new long[count + 1];
        int found = 0;
        for (long entry : slots) {
            entries[found] = entry;
            found += (int) (entry / USED);
        }
        for (int i = 0; i < count; i++) {
            ends[brickOf(entries[i])]++;
        }
        for (int brick = 0, start = 0; brick < BRICKS; brick++) {
            int size = ends[brick];
            ends[brick] = start;
            start += size;
        }
        long[] sorted = new long[count];
        for (int i = 0; i < count; i++) {
            sorted[ends[brickOf(entries[i])]++] = entries[i];
        }
        return sorted;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[Math.min(4 * old.length, MOST_SLOTS)];
        for (long entry : old) {
            if (entry != 0) {
                slots[slotOf(entry & -(1L << CELL_SHIFT))] = entry;
            }
        }
    }

    /** Returns the slot that has a key, or else the empty one where it belongs. */
    private int slotOf(long key) {
        long[] table = slots;
        int mask = table.length - 1;
        int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 48) & mask;
        while (table[slot] != 0 && (table[slot] ^ key) >>> CELL_SHIFT != 0) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private static long keyOf(int x, int y, int z) {
        return USED
                | (long) Block.brickIndex(x >> 3, y >> 3, z >> 3) << BRICK_SHIFT
                | (long) Block.brickIndex(x, y, z) << CELL_SHIFT;
    }

    private static int brickOf(long entry) {
        return (int) (entry >> BRICK_SHIFT) & (BRICKS - 1);
    }
}

package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;
import static org.ragnavoxel.voxel.internal.storage.Block.ID_START_MASK;
import static org.ragnavoxel.voxel.internal.storage.Block.PLANE_START_SHIFT;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;

/**
 * Makes a copy of a block with some bricks replaced, and copies the runs between them whole. It
 * keeps its buffers from one block to the next. For one thread at a time.
 */
public final class BlockWriter {
    // The new bricks: their places in the block, rising, and their ids and planes one after
    // another.
    private final char[] places = new char[BRICKS];
    private final char[] counts = new char[BRICKS];
    private char[] ids = new char[2 * BRICKS];
    private long[] planes = new long[EDGE * EDGE];
    private int size;
    private int idCount;
    private int words;

    /**
     * Replaces a brick after those so far by a list of ids, each of which some cell has, and
     * planes.
     */
    public void put(int brick, char[] listed, int count, long[] brickPlanes) {
        reserve(count);
        System.arraycopy(listed, 0, ids, idCount, count);
        System.arraycopy(brickPlanes, 0, planes, words, Bricks.planesFor(count) * EDGE);
        advance(brick, count);
    }

    void put(int brick, BrickBuilder cells) {
        cells.compact();
        reserve(cells.idCount());
        cells.copyTo(ids, idCount, planes, words);
        advance(brick, cells.idCount());
    }

    /** Returns a block with the bricks that were put, and forgets those. */
    public Block applyTo(Block base) {
        Block block = size == 0 ? base : new Splice(base).run();
        size = 0;
        idCount = 0;
        words = 0;
        return block;
    }

    private void reserve(int count) {
        if (idCount + count > ids.length) {
            ids = Arrays.copyOf(ids, 2 * (idCount + count));
        }
        int needed = words + Bricks.planesFor(count) * EDGE;
        if (needed > planes.length) {
            planes = Arrays.copyOf(planes, 2 * needed);
        }
    }

    private void advance(int brick, int count) {
        places[size] = (char) brick;
        counts[size++] = (char) count;
        idCount += count;
        words += Bricks.planesFor(count) * EDGE;
    }

    /**
     * Fills the arrays of the new block. A start is a pair of offsets in one int, as in a block.
     */
    private final class Splice {
        private final Block base;
        private final long[] mixed;
        private final char[] bricks;
        private final int[] starts;
        private final char[] listed;
        private final long[] allPlanes;
        private int slot;
        private int baseSlot;

        Splice(Block base) {
            this.base = base;
            boolean uniform = base.uniformId() != MIXED;
            mixed = uniform ? new long[BRICKS / Long.SIZE] : base.mixed.clone();
            bricks = uniform ? new char[BRICKS] : base.bricks.clone();
            if (uniform) {
                Arrays.fill(bricks, (char) base.uniformId());
            }
            int slots = uniform ? 0 : base.starts.length - 1;
            int end = uniform ? 0 : base.starts[slots];
            for (int i = 0; i < size; i++) {
                if (base.brickId(places[i]) == MIXED) {
                    slots--;
                    end -= extentOf(base.idCount(places[i]));
                }
                if (counts[i] > 1) {
                    slots++;
                    end += extentOf(counts[i]);
                }
            }
            starts = new int[slots + 1];
            listed = new char[end & ID_START_MASK];
            allPlanes = new long[(end >>> PLANE_START_SHIFT) * EDGE];
        }

        Block run() {
            int from = 0;
            for (int i = 0, id = 0, word = 0; i < size; i++) {
                int brick = places[i];
                int count = counts[i];
                int length = Bricks.planesFor(count) * EDGE;
                copyRun(from, brick);
                baseSlot += (int) (mixed[brick >> 6] >>> brick) & 1;
                mixed[brick >> 6] &= ~(1L << brick);
                bricks[brick] = count == 1 ? ids[id] : (char) slot;
                if (count > 1) {
                    int start = starts[slot];
                    mixed[brick >> 6] |= 1L << brick;
                    System.arraycopy(ids, id, listed, start & ID_START_MASK, count);
                    System.arraycopy(
                            planes, word, allPlanes, (start >>> PLANE_START_SHIFT) * EDGE, length);
                    starts[++slot] = start + extentOf(count);
                }
                id += count;
                word += length;
                from = brick + 1;
            }
            copyRun(from, BRICKS);
            return slot == 0 && Arrays.equals(bricks, 0, BRICKS - 1, bricks, 1, BRICKS)
                    ? Block.uniform(bricks[0])
                    : new Block(mixed, bricks, starts, listed, allPlanes);
        }

        /** Takes over the mixed bricks among {@code [from, to)}, which lie together in the base. */
        private void copyRun(int from, int to) {
            int first = baseSlot;
            int firstSlot = slot;
            for (int brick = from; brick < to; brick++) {
                if (((mixed[brick >> 6] >>> brick) & 1) != 0) {
                    bricks[brick] = (char) slot;
                    starts[slot + 1] =
                            starts[slot] + base.starts[baseSlot + 1] - base.starts[baseSlot];
                    slot++;
                    baseSlot++;
                }
            }
            if (slot > firstSlot) {
                int source = base.starts[first];
                int target = starts[firstSlot];
                int extent = starts[slot] - target;
                System.arraycopy(
                        base.ids,
                        source & ID_START_MASK,
                        listed,
                        target & ID_START_MASK,
                        extent & ID_START_MASK);
                System.arraycopy(
                        base.planes(),
                        (source >>> PLANE_START_SHIFT) * EDGE,
                        allPlanes,
                        (target >>> PLANE_START_SHIFT) * EDGE,
                        (extent >>> PLANE_START_SHIFT) * EDGE);
            }
        }

        private static int extentOf(int idCount) {
            return (Bricks.planesFor(idCount) << PLANE_START_SHIFT) | idCount;
        }
    }
}

package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;

/** A brick that can be painted. Ids that get painted over stay listed until {@link #compact}. */
final class BrickBuilder {
    /** Twice the cells of a brick, so that compacting a full list always frees half of it. */
    private static final int MAX_LISTED_IDS = 1024;

    /** Its index in its block. */
    final int brick;

    private char[] ids = new char[4];
    private long[] planes = new long[EDGE];
    private int idCount;

    /** Whether any id but the first may be listed in vain. */
    private boolean paintedOver;

    /** Makes one that belongs to no block, and is full of air. */
    BrickBuilder() {
        this(0, 0);
    }

    /** Starts with one id in every cell. */
    BrickBuilder(int brick, int id) {
        this.brick = brick;
        ids[0] = (char) id;
        idCount = 1;
    }

    /** Makes every cell one id. */
    BrickBuilder reset(int id) {
        Arrays.fill(planes, 0);
        ids[0] = (char) id;
        idCount = 1;
        paintedOver = false;
        return this;
    }

    /** Copies a mixed brick. */
    BrickBuilder load(Block block, int brick) {
        idCount = block.idCount(brick);
        paintedOver = false;
        int planeCount = Bricks.planesFor(idCount);
        if (ids.length < idCount) {
            ids = new char[1 << planeCount];
        }
        if (planes.length < planeCount * EDGE) {
            planes = new long[planeCount * EDGE];
        }
        for (int index = 0; index < idCount; index++) {
            ids[index] = (char) block.id(brick, index);
        }
        block.copyPlanes(brick, planes);
        Arrays.fill(planes, planeCount * EDGE, planes.length, 0);
        return this;
    }

    int idCount() {
        return idCount;
    }

    int id(int index) {
        return ids[index];
    }

    /** Returns the cells of one layer that have the id at an index. */
    long cells(int index, int y) {
        return Bricks.cellsWithIndex(planes, y, Bricks.planesFor(idCount), index);
    }

    /** Returns whether any cell changed. */
    boolean paint(long[] mask, int id) {
        int index = list(id);
        long changed = 0;
        long covered = 0;
        for (int p = Bricks.planesFor(idCount) - 1; p >= 0; p--) {
            long value = -((index >> p) & 1);
            for (int y = 0; y < EDGE; y++) {
                long flips = mask[y] & (planes[p * EDGE + y] ^ value);
                covered |= mask[y] & planes[p * EDGE + y];
                planes[p * EDGE + y] ^= flips;
                changed |= flips;
            }
        }
        paintedOver |= covered != 0 || changed == 0;
        return changed != 0;
    }

    /** Sets the cell at {@code 64 y + 8 z + x}, and returns whether it changed. */
    boolean set(int cell, int id) {
        int index = list(id);
        long bit = 1L << cell;
        long changed = 0;
        paintedOver = true;
        for (int p = Bricks.planesFor(idCount) - 1; p >= 0; p--) {
            int at = p * EDGE + cell / Long.SIZE;
            long flip = bit & (planes[at] ^ -((index >> p) & 1));
            planes[at] ^= flip;
            changed |= flip;
        }
        return changed != 0;
    }

    /** Drops the ids that no cell has. */
    void compact() {
        if (idCount <= 4 && usesAllOfFew()) {
            return;
        }
        for (int index = paintedOver ? idCount - 1 : 0; index >= 0; index--) {
            if (!isUsed(index)) {
                renumber(idCount - 1, index);
                ids[index] = ids[--idCount];
            }
        }
    }

    void copyTo(char[] allIds, int firstId, long[] allPlanes, int firstWord) {
        System.arraycopy(ids, 0, allIds, firstId, idCount);
        System.arraycopy(planes, 0, allPlanes, firstWord, Bricks.planesFor(idCount) * EDGE);
    }

    private int list(int id) {
        for (int index = 0; index < idCount; index++) {
            if (ids[index] == id) {
                return index;
            }
        }
        if (idCount == MAX_LISTED_IDS) {
            compact();
        }
        if (idCount == ids.length) {
            ids = Arrays.copyOf(ids, 2 * idCount);
        }
        if (idCount == 1 << (planes.length / EDGE)) {
            planes = Arrays.copyOf(planes, planes.length + EDGE);
        }
        ids[idCount] = (char) id;
        return idCount++;
    }

    /** Nearly every brick has one or two planes, which one pass with no branch can check. */
    private boolean usesAllOfFew() {
        long first = 0;
        long second = 0;
        long third = 0;
        long fourth = 0;
        for (int y = 0; y < EDGE; y++) {
            long low = planes[y];
            long high = idCount > 2 ? planes[EDGE + y] : 0;
            first |= ~low & ~high;
            second |= low & ~high;
            third |= ~low & high;
            fourth |= low & high;
        }
        return first != 0
                && (second != 0 || idCount < 2)
                && (third != 0 || idCount < 3)
                && (fourth != 0 || idCount < 4);
    }

    private boolean isUsed(int index) {
        int planeCount = Bricks.planesFor(idCount);
        for (int y = 0; y < EDGE; y++) {
            if (Bricks.cellsWithIndex(planes, y, planeCount, index) != 0) {
                return true;
            }
        }
        return false;
    }

    private void renumber(int from, int to) {
        int planeCount = Bricks.planesFor(idCount);
        for (int y = 0; y < EDGE; y++) {
            long cells = Bricks.cellsWithIndex(planes, y, planeCount, from);
            for (int flips = from ^ to; flips != 0; flips &= flips - 1) {
                planes[Integer.numberOfTrailingZeros(flips) * EDGE + y] ^= cells;
            }
        }
    }
}

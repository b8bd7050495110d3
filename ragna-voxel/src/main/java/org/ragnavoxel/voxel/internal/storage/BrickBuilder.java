package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;

/** A brick that can be painted. Ids that get painted over stay listed until {@link #compact}. */
final class BrickBuilder {
    /** Twice the cells of a brick, so that compacting a full list always frees half of it. */
    private static final int MAX_LISTED_IDS = 1024;

    private char[] ids;
    private long[] planes;
    private int idCount;

    BrickBuilder(int id) {
        ids = new char[] {(char) id, 0};
        planes = new long[EDGE];
        idCount = 1;
    }

    /** Copies a mixed brick. */
    BrickBuilder(Block block, int brick) {
        idCount = block.idCount(brick);
        int planeCount = Bricks.planesFor(idCount);
        ids = new char[1 << planeCount];
        planes = new long[planeCount * EDGE];
        for (int index = 0; index < idCount; index++) {
            ids[index] = (char) block.id(brick, index);
        }
        block.copyPlanes(brick, planes);
    }

    int idCount() {
        return idCount;
    }

    int firstId() {
        return ids[0];
    }

    void paint(long[] mask, int id) {
        int index = list(id);
        for (int p = Bricks.planesFor(idCount) - 1; p >= 0; p--) {
            long value = -((index >> p) & 1);
            for (int y = 0; y < EDGE; y++) {
                planes[p * EDGE + y] ^= mask[y] & (planes[p * EDGE + y] ^ value);
            }
        }
    }

    /** Drops the ids that no cell has. */
    void compact() {
        for (int index = idCount - 1; index >= 0; index--) {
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
            planes = Arrays.copyOf(planes, planes.length + EDGE);
        }
        ids[idCount] = (char) id;
        return idCount++;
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

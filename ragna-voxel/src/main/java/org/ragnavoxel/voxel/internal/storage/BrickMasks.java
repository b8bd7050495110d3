package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;

/**
 * A view of one brick of a block as a mask for each of its ids, whether it is uniform or mixed. For
 * one thread at a time.
 */
public final class BrickMasks {
    private Block block = Block.AIR;
    private int uniformId;
    private int count;
    private int firstId;
    private int firstWord;
    private int planeCount;

    /** Turns to a brick. */
    public BrickMasks at(Block of, int brick) {
        block = of;
        uniformId = of.brickId(brick);
        count = uniformId == MIXED ? of.idCount(brick) : 1;
        planeCount = Bricks.planesFor(count);
        if (uniformId == MIXED) {
            firstId = of.firstListed(brick);
            firstWord = of.firstWord(brick);
        }
        return this;
    }

    public int idCount() {
        return count;
    }

    public int id(int index) {
        return uniformId == MIXED ? block.listedId(firstId + index) : uniformId;
    }

    /** Returns the cells of one layer that have the id at an index. */
    public long cells(int index, int y) {
        return Bricks.cellsWithIndex(block.planes(), firstWord + y, planeCount, index);
    }

    /** Writes the cells that have the id at an index. */
    public void select(int index, long[] out) {
        for (int y = 0; y < EDGE; y++) {
            out[y] = cells(index, y);
        }
    }

    /**
     * Writes the cells of a mask that have the id at an index, and returns whether there are any.
     */
    public boolean select(int index, long[] among, long[] out) {
        long any = 0;
        for (int y = 0; y < EDGE; y++) {
            out[y] = among[y] & cells(index, y);
            any |= out[y];
        }
        return any != 0;
    }

    /**
     * Writes the mask of the cells in which two bricks differ, and returns whether there are any.
     */
    public boolean differences(BrickMasks other, long[] out) {
        Arrays.fill(out, 0, EDGE, -1L);
        for (int index = 0; index < count; index++) {
            int otherIndex = other.indexOf(id(index), index);
            for (int y = 0; otherIndex >= 0 && y < EDGE; y++) {
                out[y] &= ~(cells(index, y) & other.cells(otherIndex, y));
            }
        }
        long any = 0;
        for (int y = 0; y < EDGE; y++) {
            any |= out[y];
        }
        return any != 0;
    }

    /**
     * Returns where an id is listed, or -1. Two versions of a brick mostly list it in one place.
     */
    public int indexOf(int id, int likely) {
        if (likely < count && id(likely) == id) {
            return likely;
        }
        for (int index = 0; index < count; index++) {
            if (id(index) == id) {
                return index;
            }
        }
        return -1;
    }
}

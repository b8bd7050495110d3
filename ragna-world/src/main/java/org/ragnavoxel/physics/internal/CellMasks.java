package org.ragnavoxel.physics.internal;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.mesh.Quad;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/** Works on the masks of bricks: a word for each Y, in which bit {@code 8 * z + x} is a cell. */
public final class CellMasks {
    /** The cells of a word whose X is 0. */
    public static final long FIRST_X = 0x0101010101010101L;

    private static final long LAST_X = FIRST_X << 7;

    private CellMasks() {}

    public static boolean isEmpty(long[] mask) {
        long any = 0;
        for (int y = 0; y < EDGE; y++) {
            any |= mask[y];
        }
        return any == 0;
    }

    public static int count(long[] mask) {
        int count = 0;
        for (int y = 0; y < EDGE; y++) {
            count += Long.bitCount(mask[y]);
        }
        return count;
    }

    /** Returns the sum of the X of a word's cells: each bit of X, times the cells that have it. */
    public static int sumOfX(long word) {
        return Long.bitCount(word & 0xAAAAAAAAAAAAAAAAL)
                + 2 * Long.bitCount(word & 0xCCCCCCCCCCCCCCCCL)
                + 4 * Long.bitCount(word & 0xF0F0F0F0F0F0F0F0L);
    }

    /** Returns the sum of the Z of a word's cells. */
    public static int sumOfZ(long word) {
        return Long.bitCount(word & 0xFF00FF00FF00FF00L)
                + 2 * Long.bitCount(word & 0xFFFF0000FFFF0000L)
                + 4 * Long.bitCount(word & 0xFFFFFFFF00000000L);
    }

    /** Takes out of a mask that is not empty some cells that hang together, and returns them. */
    public static long[] takeConnected(long[] mask) {
        long[] part = new long[EDGE];
        int first = 0;
        while (mask[first] == 0) {
            first++;
        }
        part[first] = Long.lowestOneBit(mask[first]);
        for (boolean grew = true; grew; ) {
            grew = false;
            for (int y = first; y < EDGE; y++) {
                long reached = spread(part, y) & mask[y];
                for (long before = part[y];
                        reached != before;
                        reached = spread(reached) & mask[y]) {
                    before = reached;
                    grew = true;
                }
                part[y] = reached;
            }
        }
        for (int y = first; y < EDGE; y++) {
            mask[y] &= ~part[y];
        }
        return part;
    }

    /** Returns whether cells of two masks of one brick share a face. */
    public static boolean touch(long[] a, long[] b) {
        long any = 0;
        for (int y = 0; y < EDGE; y++) {
            any |= spread(a, y) & b[y];
        }
        return any != 0;
    }

    /** Returns the cells that a mask has on one face of its brick, as 8 by 8 bits. */
    public static long onFace(long[] mask, int face) {
        if (face == Quad.POS_Y || face == Quad.NEG_Y) {
            return mask[face == Quad.POS_Y ? EDGE - 1 : 0];
        }
        boolean acrossX = face == Quad.POS_X || face == Quad.NEG_X;
        int shift = face == Quad.POS_X ? 7 : face == Quad.POS_Z ? 56 : 0;
        long edge = acrossX ? FIRST_X : 0xFF;
        int stride = acrossX ? 1 : EDGE;
        long cells = 0;
        for (int y = 0; y < EDGE; y++) {
            cells |= (mask[y] >>> shift & edge) << (stride * y);
        }
        return cells;
    }

    private static long spread(long[] mask, int y) {
        return spread(mask[y]) | (y > 0 ? mask[y - 1] : 0) | (y < EDGE - 1 ? mask[y + 1] : 0);
    }

    private static long spread(long word) {
        return word
                | ((word << 1) & ~FIRST_X)
                | ((word >>> 1) & ~LAST_X)
                | (word << EDGE)
                | (word >>> EDGE);
    }

    /** Writes the id of each of a brick's 512 cells, in the order of a mask's bits. */
    public static void unpack(Block block, int brick, char[] cells) {
        if (block.brickId(brick) != Bricks.MIXED) {
            Arrays.fill(cells, (char) block.brickId(brick));
            return;
        }
        long[] mask = new long[EDGE];
        for (int index = 0; index < block.idCount(brick); index++) {
            int id = block.id(brick, index);
            block.select(brick, other -> other == id, mask);
            for (int layer = 0; layer < EDGE; layer++) {
                for (long word = mask[layer]; word != 0; word &= word - 1) {
                    cells[Long.SIZE * layer + Long.numberOfTrailingZeros(word)] = (char) id;
                }
            }
        }
    }
}

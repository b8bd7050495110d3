package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * One bit for each cell of a section, as rows of 64 along X. The rows are padded by one on both
 * sides in Y and Z, where the neighbours' border goes.
 */
final class Rows {
    static final int CELLS = SectionKey.CELLS;
    static final int Z_STEP = 1;
    static final int Y_STEP = CELLS + 2;
    static final int COUNT = Y_STEP * Y_STEP;

    private static final long FIRST_COLUMN = 0x0101010101010101L;

    final long[] bits = new long[COUNT];

    /** For each Y, a bit along Z for the cells just past X = 63. */
    final long[] beyondPosX = new long[CELLS];

    /** For each Y, a bit along Z for the cells just before X = 0. */
    final long[] beyondNegX = new long[CELLS];

    /** The masks of eight bricks in a line along X. */
    private final long[] line = new long[EDGE * EDGE];

    static int index(int y, int z) {
        return (y + 1) * Y_STEP + z + 1;
    }

    /** Sets the bit of each cell whose id has a flag; see {@link Block#select}. */
    void unpack(Block block, int[] flags, int flag) {
        for (int brickY = 0; brickY < EDGE; brickY++) {
            for (int brickZ = 0; brickZ < EDGE; brickZ++) {
                int first = Block.brickIndex(0, brickY, brickZ);
                int at = index(brickY * EDGE, brickZ * EDGE);
                if (!unpackUniformLine(block, first, flags, flag, at)) {
                    selectLine(block, first, flags, flag);
                    for (int y = 0; y < EDGE; y++) {
                        transposeLayer(y, at + y * Y_STEP);
                    }
                }
            }
        }
    }

    /** Sets the padding from the six neighbours, given in the order of the faces. */
    void unpackBorder(Block[] neighbours, int[] flags, int flag) {
        unpackBeyondX(neighbours[Quad.POS_X], 0, flags, flag, beyondPosX);
        unpackBeyondX(neighbours[Quad.NEG_X], 7, flags, flag, beyondNegX);
        for (int i = 0; i < EDGE; i++) {
            selectLine(neighbours[Quad.POS_Y], Block.brickIndex(0, 0, i), flags, flag);
            transposeLayer(0, index(CELLS, i * EDGE));
            selectLine(neighbours[Quad.NEG_Y], Block.brickIndex(0, 7, i), flags, flag);
            transposeLayer(7, index(-1, i * EDGE));
            selectLine(neighbours[Quad.POS_Z], Block.brickIndex(0, i, 0), flags, flag);
            gatherRows(0, index(i * EDGE, CELLS));
            selectLine(neighbours[Quad.NEG_Z], Block.brickIndex(0, i, 7), flags, flag);
            gatherRows(7, index(i * EDGE, -1));
        }
    }

    private boolean unpackUniformLine(Block block, int first, int[] flags, int flag, int at) {
        long row = 0;
        for (int x = 0; x < EDGE; x++) {
            int id = block.brickId(first + x);
            if (id == Bricks.MIXED) {
                return false;
            }
            row |= (((flags[id] >> flag) & 1) * 0xFFL) << (x * EDGE);
        }
        for (int y = 0; y < EDGE; y++) {
            for (int z = 0; z < EDGE; z++) {
                bits[at + y * Y_STEP + z] = row;
            }
        }
        return true;
    }

    private void selectLine(Block block, int first, int[] flags, int flag) {
        for (int x = 0; x < EDGE; x++) {
            block.select(first + x, flags, flag, line, x * EDGE);
        }
    }

    /** Takes one Z from each layer of the line. */
    private void gatherRows(int z, int at) {
        for (int y = 0; y < EDGE; y++) {
            long row = 0;
            for (int x = 0; x < EDGE; x++) {
                row |= ((line[x * EDGE + y] >>> (z * EDGE)) & 0xFF) << (x * EDGE);
            }
            bits[at + y * Y_STEP] = row;
        }
    }

    /** Takes the cells at one side, 0 or 7, of the bricks at that side of a block. */
    private void unpackBeyondX(Block block, int side, int[] flags, int flag, long[] out) {
        Arrays.fill(out, 0);
        for (int brickY = 0; brickY < EDGE; brickY++) {
            for (int brickZ = 0; brickZ < EDGE; brickZ++) {
                block.select(Block.brickIndex(side, brickY, brickZ), flags, flag, line, 0);
                for (int y = 0; y < EDGE; y++) {
                    long alongZ = Long.compress(line[y] >>> side, FIRST_COLUMN);
                    out[brickY * EDGE + y] |= alongZ << (brickZ * EDGE);
                }
            }
        }
    }

    /**
     * Turns one layer of the line, eight words with a byte for each Z, into eight rows with a byte
     * for each brick: a transposition of 8 by 8 bytes, by swapping halves, quarters and bytes.
     */
    private void transposeLayer(int y, int at) {
        long a0 = lowHalves(line[y], line[32 + y]);
        long a4 = highHalves(line[y], line[32 + y]);
        long a1 = lowHalves(line[8 + y], line[40 + y]);
        long a5 = highHalves(line[8 + y], line[40 + y]);
        long a2 = lowHalves(line[16 + y], line[48 + y]);
        long a6 = highHalves(line[16 + y], line[48 + y]);
        long a3 = lowHalves(line[24 + y], line[56 + y]);
        long a7 = highHalves(line[24 + y], line[56 + y]);
        transposeQuarters(a0, a1, a2, a3, at);
        transposeQuarters(a4, a5, a6, a7, at + 4);
    }

    private void transposeQuarters(long a0, long a1, long a2, long a3, int at) {
        long even = ((a0 >>> 16) ^ a2) & 0x0000FFFF0000FFFFL;
        long odd = ((a1 >>> 16) ^ a3) & 0x0000FFFF0000FFFFL;
        transposeBytes(a0 ^ (even << 16), a1 ^ (odd << 16), at);
        transposeBytes(a2 ^ even, a3 ^ odd, at + 2);
    }

    private void transposeBytes(long a0, long a1, int at) {
        long swapped = ((a0 >>> 8) ^ a1) & 0x00FF00FF00FF00FFL;
        bits[at] = a0 ^ (swapped << 8);
        bits[at + 1] = a1 ^ swapped;
    }

    private static long lowHalves(long first, long second) {
        return (first & 0xFFFFFFFFL) | (second << 32);
    }

    private static long highHalves(long first, long second) {
        return (first >>> 32) | (second & 0xFFFFFFFF00000000L);
    }
}

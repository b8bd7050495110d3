package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.ACROSS;
import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import org.ragnavoxel.voxel.internal.storage.Block;

/**
 * Turns bricks into {@link Rows}, setting the bit of each cell whose id has a flag (see {@link
 * Block#select}). A <em>line</em> is the eight bricks that a row passes through. Heights are
 * multiples of 8. This class is scalar; {@link VectorUnpacker} replaces its inner steps.
 */
class Unpacker {
    /** The words in the masks of a line. */
    static final int LINE = EDGE * EDGE;

    /** The masks of a layer of bricks, in lines along X. */
    final long[] masks = new long[EDGE * LINE];

    /** The same with X and Z swapped, both among the bricks and inside each. */
    final long[] swapped = new long[EDGE * LINE];

    /** Sets the layers {@code [minY, maxY)} from a mixed block. */
    final void unpack(Block block, int[] flags, int flag, Rows rows, int minY, int maxY) {
        for (int y = minY; y < maxY; y += EDGE) {
            int first = Block.brickIndex(0, y / EDGE, 0);
            long mixed = block.mixedBricks(y / EDGE);
            long full = block.selectUniform(y / EDGE, flags, flag);
            for (long left = mixed; left != 0; left &= left - 1) {
                int brick = Long.numberOfTrailingZeros(left);
                select(block, first + brick, flags, flag, brick * EDGE);
            }
            for (long left = mixed; left != 0; left &= left - 1) {
                int brick = Long.numberOfTrailingZeros(left);
                swap(brick * EDGE, (brick & 7) * LINE + (brick & ~7));
            }
            unpackLines(masks, mixed, full, rows.alongX, y);
            unpackLines(swapped, swapXAndZ(mixed), swapXAndZ(full), rows.alongZ, y);
        }
    }

    /** Sets the padding on one side, beside {@code [minY, maxY)}, from the neighbour there. */
    final void unpackBorder(
            int face, Block neighbour, int[] flags, int flag, Rows rows, int minY, int maxY) {
        int padding = (face & 1) == 0 ? CELLS : -1;
        int near = padding & 7;
        long[] out = rows.facing(face);
        if (neighbour.uniformId() != MIXED) {
            long row = -((flags[neighbour.uniformId()] >> flag) & 1);
            boolean level = Rows.isLevel(face);
            for (int i = 0; i < CELLS; i++) {
                out[level ? Rows.index(padding, i) : Rows.index(i, padding)] = row;
            }
        } else if (Rows.isLevel(face)) {
            for (int z = 0; z < EDGE; z++) {
                for (int x = 0; x < EDGE; x++) {
                    select(neighbour, Block.brickIndex(x, near, z), flags, flag, x * EDGE);
                }
                transposeLayer(masks, near, out, Rows.index(padding, z * EDGE));
            }
        } else {
            for (int y = minY; y < maxY; y += EDGE) {
                unpackBeside(face, neighbour, flags, flag, y, near, out, Rows.index(y, padding));
            }
        }
    }

    /** Takes the nearest row of each layer in the nearest line of a neighbour. */
    private void unpackBeside(
            int face, Block neighbour, int[] flags, int flag, int y, int near, long[] out, int at) {
        boolean alongZ = face <= Quad.NEG_X;
        long uniform = 0;
        for (int layer = 0; layer < EDGE; layer++) {
            out[at + layer] = 0;
        }
        for (int i = 0; i < EDGE; i++) {
            int brick = Block.brickIndex(alongZ ? near : i, y / EDGE, alongZ ? i : near);
            int id = neighbour.brickId(brick);
            if (id != MIXED) {
                uniform |= (((flags[id] >> flag) & 1) * 0xFFL) << (i * EDGE);
                continue;
            }
            select(neighbour, brick, flags, flag, 0);
            addToRows(alongZ, near, i * EDGE, out, at);
        }
        for (int layer = 0; layer < EDGE; layer++) {
            out[at + layer] |= uniform;
        }
    }

    /**
     * Turns a layer of bricks into rows.
     *
     * @param mixed a byte for each line, with a bit for each brick whose mask is in {@code from}
     * @param full likewise, for the uniform bricks that are selected
     */
    private void unpackLines(long[] from, long mixed, long full, long[] rows, int y) {
        for (int line = 0; line < EDGE; line++) {
            long keep = wholeBytes(mixed >>> (line * EDGE));
            long uniform = wholeBytes(full >>> (line * EDGE));
            int at = Rows.index(y, line * EDGE);
            if (keep == 0) {
                fillLine(uniform, rows, at);
            } else {
                transposeLine(from, line * LINE, keep, uniform, rows, at);
            }
        }
    }

    /** Writes the mask of a brick to {@link #masks}. */
    void select(Block block, int brick, int[] flags, int flag, int at) {
        block.select(brick, flags, flag, masks, at);
    }

    /** Adds one row from each layer of the first mask to eight rows, from the bit {@code to} on. */
    void addToRows(boolean alongZ, int near, int to, long[] rows, int at) {
        for (int y = 0; y < EDGE; y++) {
            long row =
                    alongZ ? firstColumn(masks[y] >>> near) : (masks[y] >>> (near * EDGE)) & 0xFF;
            rows[at + y] |= row << to;
        }
    }

    /** Copies a mask to {@link #swapped}. */
    void swap(int from, int to) {
        for (int y = 0; y < EDGE; y++) {
            swapped[to + y] = swapXAndZ(masks[from + y]);
        }
    }

    /** Sets the 8 by 8 rows of a line to one value. */
    void fillLine(long row, long[] rows, int at) {
        for (int across = 0; across < EDGE; across++) {
            for (int y = 0; y < EDGE; y++) {
                rows[at + across * ACROSS + y] = row;
            }
        }
    }

    /** Sets the rows of a line to the bits {@code keep} of its masks, and those of {@code add}. */
    void transposeLine(long[] from, int first, long keep, long add, long[] rows, int at) {
        for (int y = 0; y < EDGE; y++) {
            transposeLayer(from, first + y, rows, at + y);
        }
        for (int across = 0; across < EDGE; across++) {
            for (int y = 0; y < EDGE; y++) {
                int row = at + across * ACROSS + y;
                rows[row] = (rows[row] & keep) | add;
            }
        }
    }

    /**
     * Turns one layer of a line, eight words with a byte for each row, into eight rows with a byte
     * for each brick: a transposition of 8 by 8 bytes, by swapping halves, quarters and bytes.
     */
    private static void transposeLayer(long[] from, int first, long[] rows, int at) {
        long m0 = from[first];
        long m1 = from[first + EDGE];
        long m2 = from[first + 2 * EDGE];
        long m3 = from[first + 3 * EDGE];
        long m4 = from[first + 4 * EDGE];
        long m5 = from[first + 5 * EDGE];
        long m6 = from[first + 6 * EDGE];
        long m7 = from[first + 7 * EDGE];
        swapQuarters(low(m0, m4), low(m1, m5), low(m2, m6), low(m3, m7), rows, at);
        swapQuarters(high(m0, m4), high(m1, m5), high(m2, m6), high(m3, m7), rows, at + 4 * ACROSS);
    }

    private static void swapQuarters(long a0, long a1, long a2, long a3, long[] rows, int at) {
        long even = ((a0 >>> 16) ^ a2) & 0x0000FFFF0000FFFFL;
        long odd = ((a1 >>> 16) ^ a3) & 0x0000FFFF0000FFFFL;
        swapBytes(a0 ^ (even << 16), a1 ^ (odd << 16), rows, at);
        swapBytes(a2 ^ even, a3 ^ odd, rows, at + 2 * ACROSS);
    }

    private static void swapBytes(long a0, long a1, long[] rows, int at) {
        long differing = ((a0 >>> 8) ^ a1) & 0x00FF00FF00FF00FFL;
        rows[at] = a0 ^ (differing << 8);
        rows[at + ACROSS] = a1 ^ differing;
    }

    private static long low(long first, long second) {
        return (first & 0xFFFFFFFFL) | (second << 32);
    }

    private static long high(long first, long second) {
        return (first >>> 32) | (second & 0xFFFFFFFF00000000L);
    }

    /** Moves bit {@code 8 * z + x} to {@code 8 * x + z}, in squares of 2, then 4, then 8. */
    private static long swapXAndZ(long cells) {
        long differing = (cells ^ (cells >>> 7)) & 0x00AA00AA00AA00AAL;
        long twos = cells ^ differing ^ (differing << 7);
        differing = (twos ^ (twos >>> 14)) & 0x0000CCCC0000CCCCL;
        long fours = twos ^ differing ^ (differing << 14);
        differing = (fours ^ (fours >>> 28)) & 0x00000000F0F0F0F0L;
        return fours ^ differing ^ (differing << 28);
    }

    /** Gathers the lowest bit of each byte into one byte. */
    private static long firstColumn(long cells) {
        return ((cells & 0x0101010101010101L) * 0x0102040810204080L) >>> 56;
    }

    /** Widens each of the lowest eight bits to a byte. */
    private static long wholeBytes(long bits) {
        long apart = ((bits & 0xFF) * 0x0101010101010101L) & 0x8040201008040201L;
        return (((apart + 0x7F7F7F7F7F7F7F7FL) >>> 7) & 0x0101010101010101L) * 0xFF;
    }
}

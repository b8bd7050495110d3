package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.ACROSS;
import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.mesh.SectionIds.HIDES;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import org.ragnavoxel.voxel.internal.storage.Block;

/**
 * Turns bricks into {@link Rows}, giving each cell two of its id's flags. A <em>line</em> is the
 * eight bricks that a row passes through. This class is scalar; {@link VectorUnpacker} replaces its
 * inner steps.
 */
class Unpacker {
    /** The words in the masks of a line. */
    static final int LINE = EDGE * EDGE;

    // The cells above the diagonal that change places, in each step of swapping X and Z.
    static final long SWAPPED_ONES = 0x00AA00AA00AA00AAL;
    static final long SWAPPED_TWOS = 0x0000CCCC0000CCCCL;
    static final long SWAPPED_FOURS = 0x00000000F0F0F0F0L;

    /** The words in the masks of a layer of bricks. */
    static final int LAYER = EDGE * LINE;

    /** From a mask to the same with X and Z swapped, both among the bricks and inside each. */
    static final int SWAPPED = 2 * LAYER;

    /** The masks of a layer for the low flag and then the high one, in lines along X. */
    final long[] masks = new long[2 * SWAPPED];

    final SectionIds ids;

    /** The rows of one line of a neighbour. */
    private final long[] border = new long[EDGE * ACROSS];

    Unpacker(SectionIds ids) {
        this.ids = ids;
    }

    /** Sets the layers that are not all air from a mixed block, by a flag and the next one. */
    final void unpack(Block block, int flag, Rows rows) {
        int flagCount = ids.isInUse(flag + 1) ? 2 : 1;
        for (int layer = ids.minY() / EDGE; layer < ids.maxY() / EDGE; layer++) {
            long mixed = block.mixedBricks(layer);
            rows.mixedBricks[layer] = mixed;
            rows.fullBricks[layer] = 0;
            select(block, layer, mixed, flag, flagCount);
            for (int bit = 0; bit < 2; bit++) {
                long some = bit < flagCount ? mixed : 0;
                long full = block.selectUniform(layer, -1, ids.flags, flag + bit);
                rows.fullBricks[layer] |= full;
                int first = bit * LAYER;
                int at = Rows.index(layer * EDGE, 0) + bit * Rows.HIGH;
                toRows(first, some, full, EDGE, rows.alongX, at);
                toRows(first + SWAPPED, swapXAndZ(some), swapXAndZ(full), EDGE, rows.alongZ, at);
            }
        }
    }

    /** Sets the padding on one side of those layers to the cells of a neighbour that hide. */
    final void unpackBorder(int face, Block neighbour, Rows rows) {
        int padding = (face & 1) == 0 ? CELLS : -1;
        if (neighbour.uniformId() != MIXED) {
            rows.fillSlice(face, padding, ids.hides(neighbour.uniformId()) ? -1 : 0);
        } else if (Rows.isLevel(face)) {
            unpackAboveOrBelow(neighbour, padding, rows.alongX);
        } else {
            for (int y = ids.minY(); y < ids.maxY(); y += EDGE) {
                unpackBeside(Rows.isAlongZ(face), neighbour, y, padding, rows.facing(face));
            }
        }
    }

    private void unpackAboveOrBelow(Block neighbour, int y, long[] out) {
        int near = y & 7;
        long mixed = neighbour.mixedBricks(near);
        long full = neighbour.selectUniform(near, -1, ids.flags, HIDES);
        select(neighbour, near, mixed, HIDES, 1);
        for (int line = 0; line < EDGE; line++) {
            toBorder(0, mixed, full, line);
            for (int z = 0; z < EDGE; z++) {
                out[Rows.index(y, line * EDGE + z)] = border[z * ACROSS + near];
            }
        }
    }

    /** Takes the nearest rows of the nearest line, in one layer of a neighbour's bricks. */
    private void unpackBeside(boolean alongZ, Block neighbour, int y, int across, long[] out) {
        int near = across & 7;
        long line = Rows.bricksOfLine(alongZ, near);
        long mixed = neighbour.mixedBricks(y / EDGE) & line;
        long full = neighbour.selectUniform(y / EDGE, line, ids.flags, HIDES);
        select(neighbour, y / EDGE, mixed, HIDES, 1);
        if (alongZ) {
            toBorder(SWAPPED, swapXAndZ(mixed), swapXAndZ(full), near);
        } else {
            toBorder(0, mixed, full, near);
        }
        System.arraycopy(border, near * ACROSS, out, Rows.index(y, across), EDGE);
    }

    private void toBorder(int first, long mixed, long full, int line) {
        toRows(first + line * LINE, mixed >>> (line * EDGE), full >>> (line * EDGE), 1, border, 0);
    }

    /**
     * Writes the masks of some mixed bricks of a layer, for one or two flags from the given one.
     */
    void select(Block block, int layer, long bricks, int flag, int flagCount) {
        for (long left = bricks; left != 0; left &= left - 1) {
            int place = Long.numberOfTrailingZeros(left);
            for (int bit = 0; bit < flagCount; bit++) {
                int at = bit * LAYER + place * EDGE;
                int to = bit * LAYER + SWAPPED + (place & 7) * LINE + (place & ~7);
                block.select(layer * LINE + place, ids.flags, flag + bit, masks, at);
                for (int y = 0; y < EDGE; y++) {
                    masks[to + y] = swapXAndZ(masks[at + y]);
                }
            }
        }
    }

    /**
     * Turns so many lines, whose masks begin at {@code first}, into rows from {@code at} on.
     *
     * @param mixed a byte for each line, with a bit for each brick that has a mask
     * @param full likewise, for the uniform bricks that are selected
     */
    void toRows(int first, long mixed, long full, int lines, long[] rows, int at) {
        for (int line = 0; line < lines; line++) {
            long keep = wholeBytes(mixed >>> (line * EDGE));
            long add = wholeBytes(full >>> (line * EDGE));
            int row = at + line * EDGE * ACROSS;
            if (keep == 0) {
                fillLine(add, rows, row);
            } else {
                for (int y = 0; y < EDGE; y++) {
                    transposeLayer(masks, first + line * LINE + y, keep, add, rows, row + y);
                }
            }
        }
    }

    private static void fillLine(long row, long[] rows, int at) {
        for (int across = 0; across < EDGE; across++) {
            for (int y = 0; y < EDGE; y++) {
                rows[at + across * ACROSS + y] = row;
            }
        }
    }

    /**
     * Turns one layer of a line, eight words with a byte for each row, into eight rows with a byte
     * for each brick: a transposition of 8 by 8 bytes, by swapping halves, quarters and bytes.
     */
    private static void transposeLayer(
            long[] from, int first, long keep, long add, long[] rows, int at) {
        long m0 = from[first];
        long m1 = from[first + EDGE];
        long m2 = from[first + 2 * EDGE];
        long m3 = from[first + 3 * EDGE];
        long m4 = from[first + 4 * EDGE];
        long m5 = from[first + 5 * EDGE];
        long m6 = from[first + 6 * EDGE];
        long m7 = from[first + 7 * EDGE];
        swapQuarters(low(m0, m4), low(m1, m5), low(m2, m6), low(m3, m7), keep, add, rows, at);
        int next = at + 4 * ACROSS;
        swapQuarters(high(m0, m4), high(m1, m5), high(m2, m6), high(m3, m7), keep, add, rows, next);
    }

    private static void swapQuarters(
            long a0, long a1, long a2, long a3, long keep, long add, long[] rows, int at) {
        long even = ((a0 >>> 16) ^ a2) & 0x0000FFFF0000FFFFL;
        long odd = ((a1 >>> 16) ^ a3) & 0x0000FFFF0000FFFFL;
        swapBytes(a0 ^ (even << 16), a1 ^ (odd << 16), keep, add, rows, at);
        swapBytes(a2 ^ even, a3 ^ odd, keep, add, rows, at + 2 * ACROSS);
    }

    private static void swapBytes(long a0, long a1, long keep, long add, long[] rows, int at) {
        long differing = ((a0 >>> 8) ^ a1) & 0x00FF00FF00FF00FFL;
        rows[at] = ((a0 ^ (differing << 8)) & keep) | add;
        rows[at + ACROSS] = ((a1 ^ differing) & keep) | add;
    }

    private static long low(long first, long second) {
        return (first & 0xFFFFFFFFL) | (second << 32);
    }

    private static long high(long first, long second) {
        return (first >>> 32) | (second & 0xFFFFFFFF00000000L);
    }

    /** Moves bit {@code 8 * z + x} to {@code 8 * x + z}, in squares of 2, then 4, then 8. */
    private static long swapXAndZ(long cells) {
        long differing = (cells ^ (cells >>> 7)) & SWAPPED_ONES;
        long twos = cells ^ differing ^ (differing << 7);
        differing = (twos ^ (twos >>> 14)) & SWAPPED_TWOS;
        long fours = twos ^ differing ^ (differing << 14);
        differing = (fours ^ (fours >>> 28)) & SWAPPED_FOURS;
        return fours ^ differing ^ (differing << 28);
    }

    /** Widens each of the lowest eight bits to a byte. */
    static long wholeBytes(long bits) {
        long apart = ((bits & 0xFF) * 0x0101010101010101L) & 0x8040201008040201L;
        return (((apart + 0x7F7F7F7F7F7F7F7FL) >>> 7) & 0x0101010101010101L) * 0xFF;
    }
}

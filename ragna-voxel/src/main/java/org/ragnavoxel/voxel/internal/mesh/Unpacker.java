package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.ACROSS;
import static org.ragnavoxel.voxel.internal.mesh.SectionIds.FIRST_CODE_BIT;
import static org.ragnavoxel.voxel.internal.mesh.SectionIds.HIDES;
import static org.ragnavoxel.voxel.internal.mesh.SectionIds.TRANSLUCENT_NOW;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;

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

    /**
     * A brick has a mask for the low flag, one for the high flag and one of its cells with faces.
     */
    static final int MASKS = 3;

    /** The number of the last. */
    static final int OF_CELLS = 2;

    /** The masks of a layer for the low flag and then the high one, in lines along X. */
    final long[] masks = new long[2 * SWAPPED];

    final SectionIds ids;

    // For each mask, its flag, the bricks of the layer that are to have one, and those of the
    // other bricks that have the flag throughout.
    final int[] maskFlags = new int[MASKS];
    final long[] varied = new long[MASKS];
    private final long[] filled = new long[MASKS];

    Unpacker(SectionIds ids) {
        this.ids = ids;
    }

    /**
     * Sets the layers that are not all air from a mixed block, by a flag and the next one. Unless
     * those are higher bits of the codes, it also adds the cells that have faces to a mask.
     */
    final void unpack(Block block, int flag, Rows rows, BlockMask cells) {
        boolean withCells = flag <= FIRST_CODE_BIT;
        maskFlags[0] = flag;
        maskFlags[1] = flag + 1;
        maskFlags[OF_CELLS] = flag == TRANSLUCENT_NOW ? flag : HIDES;
        for (int layer = ids.minY() / EDGE; layer < ids.maxY() / EDGE; layer++) {
            for (int mask = 0; mask < MASKS; mask++) {
                boolean wanted = mask == OF_CELLS ? withCells : ids.isInUse(maskFlags[mask]);
                varied[mask] = wanted ? block.mixedBricks(layer) : 0;
                filled[mask] = ids.selectUniform(layer, maskFlags[mask]);
            }
            if (flag != FIRST_CODE_BIT || !selectsCheaply()) {
                dropUnvaried(block, layer);
            }
            if (withCells) {
                cells.addLayer(layer, varied[OF_CELLS], filled[OF_CELLS]);
            }
            select(block, layer, varied[0] | varied[1] | varied[OF_CELLS], cells, 0);
            for (int bit = 0; bit < 2; bit++) {
                toRows(layer, bit, false, varied[bit], filled[bit], rows);
                toRows(layer, bit, true, swapXAndZ(varied[bit]), swapXAndZ(filled[bit]), rows);
            }
        }
    }

    /** Returns whether making all the masks of the codes' lowest bits beats testing which vary. */
    boolean selectsCheaply() {
        return false;
    }

    /** Treats each mixed brick of a layer as uniform for the flags that its ids agree in. */
    private void dropUnvaried(Block block, int layer) {
        int[] flags = ids.flags;
        long low = 0;
        long high = 0;
        long cells = 0;
        long anyLow = 0;
        long anyHigh = 0;
        long anyCells = 0;
        for (long left = block.mixedBricks(layer); left != 0; left &= left - 1) {
            int place = Long.numberOfTrailingZeros(left);
            int brick = layer * LINE + place;
            int any = 0;
            int all = -1;
            for (int i = block.firstListed(brick), end = i + block.idCount(brick); i < end; i++) {
                int some = flags[block.listedId(i)];
                any |= some;
                all &= some | SectionIds.unreadFlags(some);
            }
            low |= (((any & ~all) >> maskFlags[0]) & 1L) << place;
            high |= (((any & ~all) >> maskFlags[1]) & 1L) << place;
            cells |= (((any & ~all) >> maskFlags[OF_CELLS]) & 1L) << place;
            anyLow |= ((any >> maskFlags[0]) & 1L) << place;
            anyHigh |= ((any >> maskFlags[1]) & 1L) << place;
            anyCells |= ((any >> maskFlags[OF_CELLS]) & 1L) << place;
        }
        keepVaried(0, low, anyLow);
        keepVaried(1, high, anyHigh);
        keepVaried(OF_CELLS, cells, anyCells);
    }

    private void keepVaried(int mask, long differing, long withFlag) {
        varied[mask] &= differing;
        filled[mask] |= withFlag & ~differing;
    }

    /** Writes one bit of a layer's rows, but for the lines that were all zeros and stay so. */
    private void toRows(int layer, int bit, boolean alongZ, long mixed, long full, Rows rows) {
        toRows(
                bit * LAYER + (alongZ ? SWAPPED : 0),
                mixed,
                full,
                rows.useLines(alongZ, bit, layer, Bricks.rows(mixed | full)),
                alongZ ? rows.alongZ : rows.alongX,
                Rows.index(layer * EDGE, 0) + bit * Rows.HIGH);
    }

    /**
     * Sets the padding on one side of those layers to the cells of a neighbour that hide, and adds
     * their bricks to a mask.
     */
    final void unpackBorder(int face, Block neighbour, Rows rows, BlockMask cells) {
        boolean level = Rows.isLevel(face);
        int first = (level ? Rows.side(face ^ 1) : ids.minY()) / EDGE;
        int end = level ? first + 1 : ids.maxY() / EDGE;
        long side = Rows.bricksOfSide(face ^ 1);
        Arrays.fill(varied, 0);
        maskFlags[OF_CELLS] = HIDES;
        for (int layer = first; layer < end; layer++) {
            long mixed = 0;
            long full;
            if (neighbour.uniformId() == MIXED) {
                mixed = neighbour.mixedBricks(layer) & side;
                full = neighbour.selectUniform(layer, side, ids.flags, HIDES);
            } else {
                full = ids.hides(neighbour.uniformId()) ? side : 0;
            }
            cells.addBorder(face, layer, mixed, full);
            varied[OF_CELLS] = mixed;
            select(neighbour, layer, mixed, cells, BlockMask.across(face));
            Padding.write(face, layer, mixed, full, cells, rows);
        }
    }

    /**
     * Writes the masks that some bricks of a layer are {@link #varied} for.
     *
     * @param offset how far the bricks lie in {@code cells} from those of its own block
     */
    void select(Block block, int layer, long bricks, BlockMask cells, int offset) {
        for (long left = bricks & varied[OF_CELLS]; left != 0; left &= left - 1) {
            int place = Long.numberOfTrailingZeros(left);
            int at = cells.starts[BlockMask.index(layer, place) + offset];
            block.select(layer * LINE + place, ids.flags, maskFlags[OF_CELLS], cells.words, at);
        }
        for (int bit = 0; bit < 2; bit++) {
            for (long left = bricks & varied[bit]; left != 0; left &= left - 1) {
                int place = Long.numberOfTrailingZeros(left);
                int at = bit * LAYER + place * EDGE;
                int to = bit * LAYER + SWAPPED + (place & 7) * LINE + (place & ~7);
                block.select(layer * LINE + place, ids.flags, maskFlags[bit], masks, at);
                for (int y = 0; y < EDGE; y++) {
                    masks[to + y] = swapXAndZ(masks[at + y]);
                }
            }
        }
    }

    /**
     * Turns some lines of a layer, whose masks begin at {@code first}, into rows from {@code at}
     * on.
     *
     * @param mixed a byte for each line, with a bit for each brick that has a mask
     * @param full likewise, for the other bricks that are selected
     */
    void toRows(int first, long mixed, long full, int lines, long[] rows, int at) {
        for (int left = lines; left != 0; left &= left - 1) {
            int line = Integer.numberOfTrailingZeros(left);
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
    static long swapXAndZ(long cells) {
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

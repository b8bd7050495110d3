package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.mesh.Rows.ACROSS;
import static org.ragnavoxel.voxel.internal.mesh.Rows.CELLS;
import static org.ragnavoxel.voxel.internal.mesh.SectionIds.HIDES;
import static org.ragnavoxel.voxel.internal.mesh.SectionIds.TRANSLUCENT_NOW;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import org.jspecify.annotations.Nullable;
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

    /** The masks of a layer for the low flag and then the high one, in lines along X. */
    final long[] masks = new long[2 * SWAPPED];

    final SectionIds ids;

    // For each of the two flags, the bricks of the layer that have a mask, and those of the others
    // whose cells all have the flag.
    private final long[] varied = new long[2];
    private final long[] filled = new long[2];

    Unpacker(SectionIds ids) {
        this.ids = ids;
    }

    /**
     * Sets the layers that are not all air from a mixed block, by a flag and the next one.
     *
     * @param cells if given, it takes the cells that have faces
     */
    final void unpack(Block block, int flag, Rows rows, @Nullable BlockMask cells) {
        int flagCount = ids.isInUse(flag + 1) ? 2 : 1;
        int cellsFlag = flag == TRANSLUCENT_NOW ? flag : HIDES;
        for (int layer = ids.minY() / EDGE; layer < ids.maxY() / EDGE; layer++) {
            long mixed = block.mixedBricks(layer);
            for (int bit = 0; bit < 2; bit++) {
                varied[bit] = bit < flagCount ? mixed : 0;
                filled[bit] = ids.selectUniform(layer, flag + bit);
            }
            if (cells != null) {
                cells.addLayer(layer, mixed, ids.selectUniform(layer, cellsFlag));
            }
            select(block, layer, mixed, flag, flagCount, cells, cellsFlag, 0);
            for (int bit = 0; bit < 2; bit++) {
                int first = bit * LAYER;
                int at = Rows.index(layer * EDGE, 0) + bit * Rows.HIGH;
                toRows(first, varied[bit], filled[bit], rows.alongX, at);
                toRows(
                        first + SWAPPED,
                        swapXAndZ(varied[bit]),
                        swapXAndZ(filled[bit]),
                        rows.alongZ,
                        at);
            }
        }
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
            select(neighbour, layer, mixed, 0, 0, cells, HIDES, BlockMask.across(face));
            if (level) {
                padAboveOrBelow(face, layer, mixed, full, cells, rows.alongX);
            } else {
                padBeside(face, layer, mixed, full, cells, rows.facing(face));
            }
        }
    }

    private static void padAboveOrBelow(
            int face, int layer, long mixed, long full, BlockMask cells, long[] out) {
        int y = face == Quad.POS_Y ? CELLS : -1;
        for (int z = 0; z < CELLS; z++) {
            out[Rows.index(y, z)] = wholeBytes(full >>> (z & ~7));
        }
        for (long left = mixed; left != 0; left &= left - 1) {
            int place = Long.numberOfTrailingZeros(left);
            int at = cells.starts[BlockMask.index(layer, place) + BlockMask.across(face)];
            long word = cells.words[at + (y & 7)];
            int row = Rows.index(y, place & ~7);
            for (int z = 0; z < EDGE; z++) {
                out[row + z * ACROSS] |= ((word >>> (z * EDGE)) & 0xFF) << ((place & 7) * EDGE);
            }
        }
    }

    private static void padBeside(
            int face, int layer, long mixed, long full, BlockMask cells, long[] out) {
        boolean alongZ = Rows.isAlongZ(face);
        int across = (face & 1) == 0 ? CELLS : -1;
        int row = Rows.index(layer * EDGE, across);
        long uniform = wholeBytes(nearestRow(full, alongZ, across));
        for (int y = 0; y < EDGE; y++) {
            out[row + y] = uniform;
        }
        for (long left = mixed; left != 0; left &= left - 1) {
            int place = Long.numberOfTrailingZeros(left);
            int at = cells.starts[BlockMask.index(layer, place) + BlockMask.across(face)];
            int along = alongZ ? place & ~7 : (place & 7) * EDGE;
            for (int y = 0; y < EDGE; y++) {
                out[row + y] |= nearestRow(cells.words[at + y], alongZ, across) << along;
            }
        }
    }

    /** Returns the eight bits of a square that lie along X or Z, at a place across. */
    private static long nearestRow(long square, boolean alongZ, int across) {
        return alongZ
                ? Bricks.firstColumn(square >>> (across & 7))
                : (square >>> ((across & 7) * EDGE)) & 0xFF;
    }

    /**
     * Writes the masks of some mixed bricks of a layer, for up to two flags from the given one.
     *
     * @param cells if given, it takes their masks for one more flag
     * @param offset how far the bricks lie there from those of its own block
     */
    void select(
            Block block,
            int layer,
            long bricks,
            int flag,
            int flagCount,
            @Nullable BlockMask cells,
            int cellsFlag,
            int offset) {
        for (long left = bricks; left != 0; left &= left - 1) {
            int place = Long.numberOfTrailingZeros(left);
            int brick = layer * LINE + place;
            if (cells != null) {
                int at = cells.starts[BlockMask.index(layer, place) + offset];
                block.select(brick, ids.flags, cellsFlag, cells.words, at);
            }
            if (flagCount > 0) {
                selectVaried(block, brick, flag, flagCount);
            }
        }
    }

    /** Writes a brick's masks only for the flags that its ids differ in. */
    private void selectVaried(Block block, int brick, int flag, int flagCount) {
        int place = brick & (LINE - 1);
        int any = 0;
        int all = -1;
        for (int i = block.firstListed(brick), end = i + block.idCount(brick); i < end; i++) {
            int flags = ids.flags[block.listedId(i)];
            any |= flags;
            all &= flags | SectionIds.unreadFlags(flags);
        }
        for (int bit = 0; bit < flagCount; bit++) {
            if ((((any & ~all) >> (flag + bit)) & 1) == 0) {
                varied[bit] &= ~(1L << place);
                filled[bit] |= (long) ((any >> (flag + bit)) & 1) << place;
                continue;
            }
            int at = bit * LAYER + place * EDGE;
            int to = bit * LAYER + SWAPPED + (place & 7) * LINE + (place & ~7);
            block.select(brick, ids.flags, flag + bit, masks, at);
            for (int y = 0; y < EDGE; y++) {
                masks[to + y] = swapXAndZ(masks[at + y]);
            }
        }
    }

    /**
     * Turns the lines of a layer, whose masks begin at {@code first}, into rows from {@code at} on.
     *
     * @param mixed a byte for each line, with a bit for each brick that has a mask
     * @param full likewise, for the other bricks that are selected
     */
    void toRows(int first, long mixed, long full, long[] rows, int at) {
        for (int line = 0; line < EDGE; line++) {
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

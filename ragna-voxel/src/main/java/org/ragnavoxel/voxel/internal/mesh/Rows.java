package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

/**
 * Two bits for each cell of a section, a low and a high one, and all of it twice: as rows of 64
 * along X, which give the Y and Z faces, and as rows along Z, which give the X faces. Both are
 * padded by a row on every side, where the neighbours' border goes in the low bit.
 */
final class Rows {
    static final int CELLS = SectionKey.CELLS;

    /** From a row's low bits to its high ones. */
    static final int HIGH = CELLS + 2;

    /** From a row to the next across. The next in Y follows at once, as a vector's lanes do. */
    static final int ACROSS = 2 * HIGH;

    /** With room for a vector that begins at the last row. */
    private static final int LENGTH = ACROSS * (CELLS + 2) + EDGE;

    /** The row at {@code index(y, z)} has a bit for each X. */
    final long[] alongX = new long[LENGTH];

    /** The row at {@code index(y, x)} has a bit for each Z. */
    final long[] alongZ = new long[LENGTH];

    /** For each of the two and each bit, the lines of bricks whose rows may not be all zeros. */
    private final long[] usedLines = new long[4];

    static int index(int y, int across) {
        return (across + 1) * ACROSS + y + 1;
    }

    /** Returns the bricks on one side of the section, of a layer that has some there. */
    static long bricksOfSide(int face) {
        int line = side(face) / EDGE;
        long upright = isAlongZ(face) ? 0x0101010101010101L << line : 0xFFL << (line * EDGE);
        return isLevel(face) ? -1 : upright;
    }

    /** Returns whether a face looks up or down. */
    static boolean isLevel(int face) {
        return face >> 1 == 1;
    }

    /** Returns whether the rows in the plane of a face run along Z. */
    static boolean isAlongZ(int face) {
        return face <= Quad.NEG_X;
    }

    /**
     * Returns the coordinate, 0 or 63, of the cells on the side of the section that a face names.
     */
    static int side(int face) {
        return (face & 1) == 0 ? CELLS - 1 : 0;
    }

    /** Returns the step from a row to the one that its faces look at. */
    static int ahead(int face) {
        return (isLevel(face) ? 1 : ACROSS) * (1 - 2 * (face & 1));
    }

    /** Returns the step from a row to the next in the plane of its faces. */
    static int step(int face) {
        return isLevel(face) ? ACROSS : 1;
    }

    /** Returns the rows that lie in the planes of a face. */
    long[] facing(int face) {
        return isAlongZ(face) ? alongZ : alongX;
    }

    /** Returns the number that one bit of each of two words makes; its place counts modulo 64. */
    static int twoBits(long low, long high, int bit) {
        return ((int) (low >>> bit) & 1) | (((int) (high >>> bit) & 1) << 1);
    }

    /** Notes which lines of a layer now have a bit set, and returns those and any that had. */
    int useLines(boolean alongZ, int bit, int layer, int lines) {
        int at = alongZ ? 2 + bit : bit;
        long before = (usedLines[at] >>> (layer * EDGE)) & 0xFF;
        usedLines[at] ^= (before ^ lines) << (layer * EDGE);
        return lines | (int) before;
    }

    /** Sets the rows of one slice that faces lie in, or of the padding, to a low bit alone. */
    void fillSlice(int face, int slice, long row) {
        long[] rows = facing(face);
        usedLines[isAlongZ(face) ? 2 : 0] |= row == 0 ? 0 : -1;
        int step = step(face);
        int at = isLevel(face) ? index(slice, 0) : index(0, slice);
        for (int end = at + CELLS * step; at < end; at += step) {
            rows[at] = row;
            rows[at + HIGH] = 0;
        }
    }
}

package org.ragnavoxel.voxel.internal.mesh;

/**
 * One bit for each cell of a section, twice: as rows of 64 along X, which give the Y and Z faces,
 * and as rows along Z, which give the X faces. Both are padded by a row on every side, where the
 * neighbours' border goes.
 */
final class Rows {
    static final int CELLS = SectionKey.CELLS;

    /** From a row to the next across. The next in Y follows at once, as a vector's lanes do. */
    static final int ACROSS = CELLS + 2;

    /** The length of an array of rows, with room to read a few rows past any of them. */
    static final int LENGTH = ACROSS * (CELLS + 6);

    /** The row at {@code index(y, z)} has a bit for each X. */
    final long[] alongX = new long[LENGTH];

    /** The row at {@code index(y, x)} has a bit for each Z. */
    final long[] alongZ = new long[LENGTH];

    static int index(int y, int across) {
        return (across + 1) * ACROSS + y + 1;
    }

    /** Returns whether a face looks up or down. */
    static boolean isLevel(int face) {
        return face >> 1 == 1;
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
        return face <= Quad.NEG_X ? alongZ : alongX;
    }

    /** Clears one layer of the rows along X. */
    void clearLayer(int y) {
        for (int z = 0; z < CELLS; z++) {
            alongX[index(y, z)] = 0;
        }
    }

    /** Sets every cell on one side of the section, in the rows that face that way. */
    void fillSide(int face) {
        long[] rows = facing(face);
        for (int i = 0; i < CELLS; i++) {
            rows[isLevel(face) ? index(side(face), i) : index(i, side(face))] = -1;
        }
    }
}

package org.ragnavoxel.voxel.internal.storage;

/**
 * The bit layout of a brick of 8³ cells.
 *
 * <p>A <em>mask</em> is 8 words, one for each Y, in which bit {@code 8 * z + x} is a cell. A mixed
 * brick lists its ids and holds each cell's index into that list as <em>planes</em>: plane {@code
 * p} is the mask of the cells whose index has bit {@code p} set.
 */
public final class Bricks {
    /** Cells along a brick, bricks along a block, and words in a mask. */
    public static final int EDGE = 8;

    /** Stands for an id where cells differ. */
    public static final int MIXED = -1;

    /** The planes of a brick in which every cell has an id of its own. */
    public static final int MAX_PLANES = 9;

    /**
     * Of a brick as <em>lanes</em>, four values of 16 bits to a word. Word {@code 16 y + k} holds,
     * from its low end, the cells of bits {@code k}, {@code k + 16}, {@code k + 32} and {@code k +
     * 48} of layer {@code y}. One shift and one mask move four cells between a word and a plane.
     */
    public static final int WORDS_A_LAYER = 16;

    /** The lowest bit of each lane of a word. */
    public static final long LANES = 0x0001000100010001L;

    private static final long FIRST_OF_EACH_ROW = 0x0101010101010101L;

    private Bricks() {}

    /** Returns how many planes tell {@code idCount} ids apart. */
    public static int planesFor(int idCount) {
        return idCount <= 1 ? 0 : Integer.SIZE - Integer.numberOfLeadingZeros(idCount - 1);
    }

    /** Returns the word of a mask that covers {@code [x0, x1)} by {@code [z0, z1)}. */
    public static long rectangle(int x0, int z0, int x1, int z1) {
        long columns = FIRST_OF_EACH_ROW * ((1 << x1) - (1 << x0));
        return columns & (-1L << (EDGE * z0)) & (-1L >>> (EDGE * (EDGE - z1)));
    }

    /** Returns the least box around the cells of a mask that is not empty. */
    public static Box bounds(long[] mask) {
        long any = 0;
        int layers = 0;
        for (int y = 0; y < EDGE; y++) {
            any |= mask[y];
            layers |= mask[y] == 0 ? 0 : 1 << y;
        }
        long row = columns(any);
        return new Box(
                Long.numberOfTrailingZeros(row),
                Integer.numberOfTrailingZeros(layers),
                Long.numberOfTrailingZeros(any) / EDGE,
                Long.SIZE - Long.numberOfLeadingZeros(row),
                Integer.SIZE - Integer.numberOfLeadingZeros(layers),
                EDGE - Long.numberOfLeadingZeros(any) / EDGE);
    }

    /** Returns a bit for each X at which a word has cells. */
    public static int columns(long word) {
        long folded = word | word >>> 32;
        folded |= folded >>> 16;
        return (int) (folded | folded >>> EDGE) & 0xFF;
    }

    /** Returns a bit for each Z at which a word has cells. */
    public static int rows(long word) {
        long folded = word | word >>> 4;
        folded |= folded >>> 2;
        return firstColumn(folded | folded >>> 1);
    }

    /** Returns a bit for each Z at which a word has the cell of the lowest X. */
    public static int firstColumn(long word) {
        // The product gathers the lowest bit of each byte in the highest byte.
        return (int) (((word & FIRST_OF_EACH_ROW) * 0x0102040810204080L) >>> 56);
    }

    /** Returns the cells with one index in the layer whose word in plane 0 is at {@code at}. */
    static long cellsWithIndex(long[] planes, int at, int planeCount, int index) {
        long cells = -1L;
        for (int p = 0; p < planeCount; p++) {
            cells &= planes[at + p * EDGE] ^ (((index >> p) & 1) - 1L);
        }
        return cells;
    }
}

package org.ragnavoxel.net.internal.terrain;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.BrickMasks;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * Codes which cells of a block take one id, by the edges along X at which that starts and stops.
 * Each edge is predicted from the rows before and under it, so a smooth surface takes a bit or two
 * for each row that crosses it. A cell that has the id already, or that a later outline paints, may
 * be painted or not, whichever suits the prediction. So the surface that an edit has removed costs
 * nothing, and one between two new ids is coded once. For one thread, and for writing or reading.
 */
final class Outlines {
    private static final int CELLS = Block.CELLS;
    private static final int STRIDE = CELLS + 1;

    /** A row with more edges is coded cell by cell. */
    private static final int MOST_EDGES = 12;

    // How an edge is predicted: by a plane of one of several slopes, or with less to go by.
    private static final int SLOPES = 5;
    private static final int AT_BORDER = SLOPES;
    private static final int BY_ONE_ROW = SLOPES + 1;
    private static final int BY_NOTHING = SLOPES + 2;
    private static final int GUESSES = SLOPES + 3;

    /** The most bits of an error's size below its highest. */
    private static final int SIZE_BITS = 5;

    // The first context of each kind of bit.
    private static final int BRICK_ROW = 0;
    private static final int REPEATS = BRICK_ROW + 4;
    private static final int EXPECTED_COUNT = REPEATS + 3;
    private static final int COUNT = EXPECTED_COUNT + 64;
    private static final int CELL = COUNT + 4 * (MOST_EDGES + 1);
    private static final int EXACT = CELL + 8;
    private static final int SIGN = EXACT + GUESSES * 64;
    private static final int SIZE = SIGN + GUESSES * 64;
    private static final int DIGIT = SIZE + GUESSES * SIZE_BITS;
    private static final int CONTEXTS = DIGIT + (SIZE_BITS + 1) * SIZE_BITS;

    private final OutlineBits coder;

    /** For each row, and an empty border before the first, a bit at each of its edges. */
    private final long[] edges = new long[STRIDE * STRIDE];

    /** Two bits for each edge of a row: 0 if it was as predicted, 1 if further and 2 if nearer. */
    private final int[] misses = new int[STRIDE * STRIDE];

    private final BrickMasks brick = new BrickMasks();

    // For a row of bricks, by Y and then by the brick's X. Transposed, by Y and then by Z.
    private final long[] wanted = new long[EDGE * EDGE];
    private final long[] forbidden = new long[EDGE * EDGE];

    private final long[] mask = new long[EDGE];
    private final int[] lowest = new int[CELLS];
    private final int[] highest = new int[CELLS];

    /** Makes one that writes. */
    Outlines() {
        coder = OutlineBits.writer(CONTEXTS);
    }

    /** Makes one that reads what {@link #toBytes} gave. */
    Outlines(byte[] bytes) {
        coder = OutlineBits.reader(CONTEXTS, bytes);
    }

    /**
     * Writes a set of cells that has all that changed to an id, and takes those out of the changed.
     *
     * @param changed the mask of each brick's cells that are still to be painted
     * @param rows a bit for each row of bricks, at 8 y + z, in which one has changed to the id
     */
    void write(Block after, int id, long[] changed, long rows) {
        for (long left = begin(rows); left != 0; left &= left - 1) {
            int row = Long.numberOfTrailingZeros(left);
            for (int x = 0; x < EDGE; x++) {
                int index = brick.at(after, row * EDGE + x).indexOf(id, 0);
                for (int y = 0, word = (row * EDGE + x) * EDGE; y < EDGE; y++, word++) {
                    long cells = index < 0 ? 0 : brick.cells(index, y);
                    wanted[y * EDGE + x] = cells & changed[word];
                    forbidden[y * EDGE + x] = ~(cells | changed[word]);
                    changed[word] &= ~cells;
                }
            }
            transpose(wanted);
            transpose(forbidden);
            for (int i = 0; i < wanted.length; i++) {
                codeRow(indexOf(row, i), wanted[i], forbidden[i]);
            }
        }
    }

    /** Paints what {@link #write} wrote into the block that has some bricks of a grid. */
    void paint(int id, Box bricks, GridBuilder grid) {
        for (long left = begin(0); left != 0; left &= left - 1) {
            int row = Long.numberOfTrailingZeros(left);
            for (int i = 0; i < wanted.length; i++) {
                codeRow(indexOf(row, i), 0, 0);
                wanted[i] = filled(edges[indexOf(row, i)]);
            }
            transpose(wanted);
            int brickY = (bricks.minY() & -EDGE) + row / EDGE;
            int brickZ = (bricks.minZ() & -EDGE) + row % EDGE;
            for (int x = 0; x < EDGE; x++) {
                int brickX = (bricks.minX() & -EDGE) + x;
                if (bricks.contains(brickX, brickY, brickZ)) {
                    for (int y = 0; y < EDGE; y++) {
                        mask[y] = wanted[y * EDGE + x];
                    }
                    grid.paintBrick(brickX, brickY, brickZ, mask, id);
                }
            }
        }
    }

    byte[] toBytes() {
        return coder.finish();
    }

    /** Codes which rows of bricks an outline has. */
    private long begin(long written) {
        Arrays.fill(edges, 0);
        long rows = 0;
        for (int row = 0; row < Long.SIZE; row++) {
            int context = (int) ((rows << 1 >>> row & 1) + 2 * (rows << EDGE >>> row & 1));
            rows |= coder.code(BRICK_ROW + context, (written >>> row & 1) != 0) ? 1L << row : 0;
        }
        return rows;
    }

    /** When writing, it takes the cells that must be painted and those that must not. */
    private void codeRow(int at, long ones, long zeros) {
        long before = edges[at - 1];
        long under = edges[at - STRIDE];
        long both = edges[at - STRIDE - 1];
        misses[at] = 0;
        if (before == under && under == both) {
            long cells = coder.isWriting() ? filled(before) : 0;
            if (coder.code(
                    REPEATS + (before == 0 ? 0 : before == 1 ? 1 : 2),
                    ((ones & ~cells) | (zeros & cells)) == 0)) {
                edges[at] = before;
                return;
            }
        }
        int count =
                codeCount(
                        Long.bitCount(before),
                        Long.bitCount(under),
                        Long.bitCount(both),
                        Math.min(findGaps(ones, zeros), MOST_EDGES + 1));
        if (count > MOST_EDGES) {
            codeCells(at, filled(before), filled(under), ones);
        } else if (count > 0) {
            codeEdges(at, count, before, under, both);
        }
    }

    private int codeCount(int before, int under, int both, int written) {
        int expected = Math.clamp(before + under - both, 0, MOST_EDGES + 1);
        int context = Math.min(before, 3) * 16 + Math.min(under, 3) * 4 + Math.min(both, 3);
        if (coder.code(EXPECTED_COUNT + context, written == expected)) {
            return expected;
        }
        int other =
                coder.codeUnary(
                        COUNT + Math.min(expected, 3) * (MOST_EDGES + 1),
                        MOST_EDGES,
                        written > expected ? written - 1 : written);
        return other >= expected ? other + 1 : other;
    }

    private void codeCells(int at, long before, long under, long written) {
        long cells = 0;
        for (int x = 0; x < CELLS; x++) {
            int context =
                    (int) ((cells << 1 >>> x & 1) + 2 * (before >>> x & 1) + 4 * (under >>> x & 1));
            cells |= coder.code(CELL + context, (written >>> x & 1) != 0) ? 1L << x : 0;
        }
        edges[at] = cells ^ (cells << 1);
    }

    /** Continues the plane through the three rows next to a row, as far as they have its count. */
    private void codeEdges(int at, int count, long rowBefore, long rowUnder, long rowBoth) {
        boolean likeBefore = Long.bitCount(rowBefore) == count;
        boolean likeUnder = Long.bitCount(rowUnder) == count;
        boolean plane = likeBefore && likeUnder && Long.bitCount(rowBoth) == count;
        long before = likeBefore || (!likeUnder && rowBefore != 0) ? rowBefore : rowUnder;
        long under = rowUnder;
        long both = rowBoth;
        long row = 0;
        int missed = 0;
        for (int i = 0, last = -1; i < count; i++) {
            int guess = Long.numberOfTrailingZeros(before);
            int kind = guess == 0 ? AT_BORDER : likeBefore || likeUnder ? BY_ONE_ROW : BY_NOTHING;
            int near = 0;
            if (plane) {
                int corner = Long.numberOfTrailingZeros(both);
                int alongY = Long.numberOfTrailingZeros(under) - corner;
                int steepness = Math.abs(alongY) + Math.abs(guess - corner);
                kind =
                        guess == 0
                                ? AT_BORDER
                                : Math.min(
                                        Integer.SIZE - Integer.numberOfLeadingZeros(steepness),
                                        SLOPES - 1);
                guess += alongY;
                near =
                        (misses[at - 1] >>> (2 * i) & 3) * 16
                                + (misses[at - STRIDE] >>> (2 * i) & 3) * 4
                                + (misses[at - STRIDE - 1] >>> (2 * i) & 3);
            }
            guess = before == 0 ? last + 1 : Math.min(Math.max(guess, last + 1), CELLS - 1);
            int written =
                    coder.isWriting()
                            ? Math.min(Math.max(guess, lowest[i]), highest[i]) - guess
                            : 0;
            int error = codeError(kind, near, written);
            last = guess + error;
            row |= 1L << last;
            missed |= (error == 0 ? 0 : error > 0 ? 1 : 2) << (2 * i);
            before &= before - 1;
            under &= under - 1;
            both &= both - 1;
        }
        edges[at] = row;
        misses[at] = missed;
    }

    /** Codes whether it is 0, its sign, and its size by the count of its bits and then those. */
    private int codeError(int kind, int near, int written) {
        if (coder.code(EXACT + kind * 64 + near, written == 0)) {
            return 0;
        }
        boolean negative = coder.code(SIGN + kind * 64 + near, written < 0);
        int wantedSize = Math.abs(written);
        int digits =
                coder.codeUnary(
                        SIZE + kind * SIZE_BITS,
                        SIZE_BITS,
                        Integer.SIZE - 1 - Integer.numberOfLeadingZeros(wantedSize));
        int size = 1;
        for (int digit = digits - 1; digit >= 0; digit--) {
            size =
                    2 * size
                            + (coder.code(
                                            DIGIT + digits * SIZE_BITS + digit,
                                            (wantedSize >> digit & 1) != 0)
                                    ? 1
                                    : 0);
        }
        return negative ? -size : size;
    }

    /**
     * Finds the fewest edges that part the ones from the zeros, each as the range it may lie in.
     */
    private int findGaps(long ones, long zeros) {
        int count = 0;
        long ahead = ones;
        long behind = zeros;
        for (long rest = -1; (ahead & rest) != 0; count++) {
            long next = Long.lowestOneBit(ahead & rest);
            lowest[count] = Long.SIZE - Long.numberOfLeadingZeros(behind & (next - 1));
            highest[count] = Long.numberOfTrailingZeros(next);
            rest = -next;
            long other = ahead;
            ahead = behind;
            behind = other;
        }
        return count;
    }

    /** Takes a row of bricks, and a row of cells in it at 8 y + z. */
    private static int indexOf(int brickRow, int cellRow) {
        int y = brickRow / EDGE * EDGE + cellRow / EDGE;
        int z = brickRow % EDGE * EDGE + cellRow % EDGE;
        return (y + 1) * STRIDE + z + 1;
    }

    /** Sets the bits from each odd set bit up to the next: a running exclusive or. */
    private static long filled(long edges) {
        long bits = edges;
        for (int shift = 1; shift < Long.SIZE; shift <<= 1) {
            bits ^= bits << shift;
        }
        return bits;
    }

    /** In each eight words, swaps byte j of word i with byte i of word j. */
    private static void transpose(long[] words) {
        swap(words, 4, 0x00000000FFFFFFFFL);
        swap(words, 2, 0x0000FFFF0000FFFFL);
        swap(words, 1, 0x00FF00FF00FF00FFL);
    }

    private static void swap(long[] words, int apart, long low) {
        for (int first = 0; first < words.length; first += 2 * apart) {
            for (int i = first; i < first + apart; i++) {
                long flips = ((words[i] >>> (Byte.SIZE * apart)) ^ words[i + apart]) & low;
                words[i] ^= flips << (Byte.SIZE * apart);
                words[i + apart] ^= flips;
            }
        }
    }
}

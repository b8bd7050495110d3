package org.ragnavoxel.net.internal.terrain;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.BrickMasks;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * Codes which cells of a block take one id, by the places along X at which that starts and stops.
 * Each place is predicted from the rows before and under it, so a smooth surface takes a bit or two
 * for each row that crosses it. A cell that has the id already may be painted or not, whichever
 * suits the prediction, so the surface that an edit has removed costs nothing. For one thread.
 *
 * <p>A word has a bit for each row of bricks that is coded. Each row of cells in those is a byte: 0
 * if it is empty, or its one or two small errors, or its count and then an error for each place, or
 * {@link #RAW} and its bits.
 */
final class Outlines {
    private static final int CELLS = Block.CELLS;
    private static final int SMALL_ERROR = 3;
    private static final int ERRORS = 2 * SMALL_ERROR + 1;
    private static final int ONE = 1;
    private static final int TWO = ONE + ERRORS;
    private static final int COUNTED = TWO + ERRORS * ERRORS;
    private static final int MOST_COUNTED = 10;
    private static final int RAW = COUNTED + MOST_COUNTED;

    /** For each row, and an empty border before the first, a bit at each of its places. */
    private final long[] edges = new long[(CELLS + 1) * (CELLS + 1)];

    private final BrickMasks brick = new BrickMasks();

    // For a row of bricks, by Y and then by the brick's X. Transposed, by Y and then by Z.
    private final long[] wanted = new long[EDGE * EDGE];
    private final long[] forbidden = new long[EDGE * EDGE];

    private final long[] mask = new long[EDGE];
    private final int[] lowest = new int[CELLS];
    private final int[] highest = new int[CELLS];
    private final int[] guesses = new int[MOST_COUNTED];
    private final int[] errors = new int[MOST_COUNTED];

    /**
     * Writes a set of cells that has all that changed to an id, and none of another id.
     *
     * @param changed the mask of each brick's changed cells
     * @param rows a bit for each row of bricks, at 8 y + z, in which one has changed to the id
     */
    void write(Block after, int id, long[] changed, long rows, ByteWriter out) {
        Arrays.fill(edges, 0);
        out.word(rows);
        for (long left = rows; left != 0; left &= left - 1) {
            int row = Long.numberOfTrailingZeros(left);
            for (int x = 0; x < EDGE; x++) {
                int index = brick.at(after, row * EDGE + x).indexOf(id, 0);
                for (int y = 0; y < EDGE; y++) {
                    long cells = index < 0 ? 0 : brick.cells(index, y);
                    wanted[y * EDGE + x] = cells & changed[(row * EDGE + x) * EDGE + y];
                    forbidden[y * EDGE + x] = ~cells;
                }
            }
            transpose(wanted);
            transpose(forbidden);
            for (int i = 0; i < wanted.length; i++) {
                writeRow(indexOf(row, i), wanted[i], forbidden[i], out);
            }
        }
    }

    /** Paints what {@link #write} wrote into the block that has some bricks of a grid. */
    void paint(ByteReader in, int id, Box bricks, GridBuilder grid) {
        Arrays.fill(edges, 0);
        for (long left = in.word(); left != 0; left &= left - 1) {
            int row = Long.numberOfTrailingZeros(left);
            for (int i = 0; i < wanted.length; i++) {
                wanted[i] = filled(readRow(indexOf(row, i), in));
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

    private void writeRow(int at, long ones, long zeros, ByteWriter out) {
        if (ones == 0) {
            out.octet(0);
            return;
        }
        int count = findGaps(ones, zeros);
        if (count > MOST_COUNTED) {
            out.octet(RAW).word(ones);
            edges[at] = ones ^ (ones << 1);
            return;
        }
        guess(at, count);
        boolean small = count <= 2;
        for (int i = 0; i < count; i++) {
            int place = Math.clamp(guesses[i], lowest[i], highest[i]);
            edges[at] |= 1L << place;
            errors[i] = place - guesses[i];
            small &= Math.abs(errors[i]) <= SMALL_ERROR;
        }
        if (small) {
            int first = errors[0] + SMALL_ERROR;
            out.octet(count == 1 ? ONE + first : TWO + first * ERRORS + errors[1] + SMALL_ERROR);
            return;
        }
        out.octet(COUNTED + count - 1);
        for (int i = 0; i < count; i++) {
            out.octet(errors[i] & (CELLS - 1));
        }
    }

    private long readRow(int at, ByteReader in) {
        int kind = in.upTo(RAW);
        if (kind == 0) {
            return 0;
        }
        if (kind == RAW) {
            long ones = in.word();
            edges[at] = ones ^ (ones << 1);
            return edges[at];
        }
        int count = kind < TWO ? 1 : kind < COUNTED ? 2 : kind - COUNTED + 1;
        guess(at, count);
        errors[0] = (kind < TWO ? kind - ONE : (kind - TWO) / ERRORS) - SMALL_ERROR;
        errors[1] = (kind - TWO) % ERRORS - SMALL_ERROR;
        for (int i = 0; i < count; i++) {
            // A shift counts modulo 64, as the errors do.
            edges[at] |= 1L << (guesses[i] + (kind < COUNTED ? errors[i] : in.octet()));
        }
        return edges[at];
    }

    /**
     * Finds the fewest places that part the ones from the zeros, each as the range it may lie in.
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

    /** Continues the plane through the three rows next to a row, as far as they have its count. */
    private void guess(int at, int count) {
        long before = edges[at - 1];
        long under = edges[at - CELLS - 1];
        long both = edges[at - CELLS - 2];
        if (Long.bitCount(before) != count) {
            before = Long.bitCount(under) == count || before == 0 ? under : before;
            under = 0;
        }
        boolean plane = Long.bitCount(under) == count && Long.bitCount(both) == count;
        for (int i = 0; i < count; i++) {
            guesses[i] = Long.numberOfTrailingZeros(before) & (CELLS - 1);
            if (plane) {
                guesses[i] += Long.numberOfTrailingZeros(under) - Long.numberOfTrailingZeros(both);
            }
            before &= before - 1;
            under &= under - 1;
            both &= both - 1;
        }
    }

    /** Takes a row of bricks, and a row of cells in it at 8 y + z. */
    private static int indexOf(int brickRow, int cellRow) {
        int y = brickRow / EDGE * EDGE + cellRow / EDGE;
        int z = brickRow % EDGE * EDGE + cellRow % EDGE;
        return (y + 1) * (CELLS + 1) + z + 1;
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

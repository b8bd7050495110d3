package org.ragnavoxel.destruction.internal.recipe;

import static org.ragnavoxel.destruction.internal.recipe.BlockLabels.MIXED;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.storage.Block;

/**
 * Compresses the labels of blocks' cells, at a cost that follows the surfaces between labels.
 *
 * <p>A block is coded three times, as bricks, as cubes of eight and as cells, each time only where
 * the coarser cube was mixed. Cracks run between cubes of eight, so they need no third pass. A
 * cube's label is guessed among its neighbours', in the context of which of those differ.
 */
final class LabelCoder {
    private static final int UNKNOWN = -2;
    private static final int[] EDGES = {8, 2, 1};

    /** The X, Y and Z of neighbours that are coded earlier, the nearest first. */
    private static final int[][] EARLIER = {
        {-1, 0, 0},
        {0, 0, -1},
        {0, -1, 0},
        {1, 0, -1},
        {1, -1, 0},
        {0, -1, 1},
        {-1, 0, -1},
        {-1, -1, 0},
        {0, -1, -1}
    };

    /** These are known if they lie in a coarser cube of one label. */
    private static final int[][] LATER = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};

    /**
     * A guess's context has a bit for each earlier neighbour that differs, and then whether a later
     * one differs, whether one agrees, whether it is mixed, whether it is the first, and the pass.
     */
    private static final int PATTERNS = 1 << EARLIER.length;

    private static final int GUESSES = PATTERNS * 16 * EDGES.length;
    private static final int MOST_BITS = 17;
    private static final int CONTEXTS = GUESSES + 2 * MOST_BITS;

    /** How likely a guess is at first, by how many earlier neighbours differ. */
    private static final int[] PRIORS = {97, 88, 78, 65, 50, 40, 32, 26, 22, 20};

    /** One pass's labels, with a rim of one that stays unknown. */
    private static final class Field {
        final int edge;
        final int size;
        final int row;
        final int[] labels;
        final int[] neighbours;

        /** For each row along X, a bit for each cube that is mixed. It has the rim too. */
        final long[] mixed;

        Field(int edge, int extent) {
            this.edge = edge;
            size = extent / edge;
            row = size + 2;
            labels = new int[row * row * row];
            Arrays.fill(labels, UNKNOWN);
            mixed = new long[row * row];
            neighbours = new int[EARLIER.length + LATER.length];
            for (int i = 0; i < neighbours.length; i++) {
                int[] at = i < EARLIER.length ? EARLIER[i] : LATER[i - EARLIER.length];
                neighbours[i] = (at[1] * row + at[2]) * row + at[0];
            }
        }

        int indexOf(int x, int y, int z) {
            return rowOf(y, z) * row + x + 1;
        }

        int rowOf(int y, int z) {
            return (y + 1) * row + z + 1;
        }

        /** Returns a bit for each cube of a row that is mixed, or touches one that is. */
        long nearMixed(int y, int z) {
            long near = 0;
            for (int at = rowOf(y - 1, z); at <= rowOf(y + 1, z); at += row) {
                near |= mixed[at - 1] | mixed[at] | mixed[at + 1];
            }
            return (near | near << 1 | near >>> 1) & -1L >>> -size;
        }
    }

    private final BitCoder bits;

    /** No label lies this far from the corner of a block, so a shard needs little memory. */
    private final int extent;

    private final @Nullable Field[] fields = new Field[EDGES.length];
    private final int[] around = new int[EARLIER.length + LATER.length];

    /** Every label, the one that was last missed first. */
    private final int[] recent;

    private LabelCoder(int labels, @Nullable Region region, BitCoder bits) {
        extent = region == null ? Block.CELLS : extentOf(region);
        this.bits = bits;
        recent = IntStream.range(MIXED, labels).toArray();
    }

    /**
     * Starts to write labels that are below a number, for the blocks of a region or with null for
     * any.
     */
    static LabelCoder writer(int labels, @Nullable Region region) {
        return new LabelCoder(labels, region, BitCoder.writer(CONTEXTS));
    }

    static LabelCoder reader(int labels, @Nullable Region region, byte[] bytes) {
        return new LabelCoder(labels, region, BitCoder.reader(CONTEXTS, bytes));
    }

    /** Writes the labels of the next block, or reads them into one that has only its mask. */
    void code(BlockLabels block) {
        Field coarse = field(0);
        Arrays.fill(coarse.mixed, 0);
        boolean mixed = false;
        for (int y = 0; y < coarse.size; y++) {
            for (int z = 0; z < coarse.size; z++) {
                int start = coarse.indexOf(0, y, z);
                Arrays.fill(coarse.labels, start, start + coarse.size, UNKNOWN);
            }
        }
        for (int y = 0; y < coarse.size; y++) {
            for (int z = 0; z < coarse.size; z++) {
                mixed |= codeRun(block, 0, 0, coarse.size, y, z);
            }
        }
        for (int pass = 1; mixed && pass < EDGES.length; pass++) {
            mixed = refine(block, pass);
        }
    }

    byte[] toArray() {
        return bits.toArray();
    }

    /** Codes what was mixed in the pass before, and returns whether any of it still is. */
    private boolean refine(BlockLabels block, int pass) {
        Field coarse = field(pass - 1);
        Field fine = field(pass);
        int shift = Integer.numberOfTrailingZeros(coarse.edge / fine.edge);
        inherit(coarse, fine, shift);
        Arrays.fill(fine.mixed, 0);
        boolean mixed = false;
        for (int y = 0; y < fine.size; y++) {
            for (int z = 0; z < fine.size; z++) {
                long left = coarse.mixed[coarse.rowOf(y >> shift, z >> shift)];
                for (; left != 0; left &= left - 1) {
                    int x = Long.numberOfTrailingZeros(left);
                    mixed |= codeRun(block, pass, x << shift, (x + 1) << shift, y, z);
                }
            }
        }
        return mixed;
    }

    /** Copies labels into the finer cubes in and around the mixed ones. No others are read. */
    private static void inherit(Field coarse, Field fine, int shift) {
        for (int y = 0; y < coarse.size; y++) {
            for (int z = 0; z < coarse.size; z++) {
                long near = coarse.nearMixed(y, z);
                if (near == 0) {
                    continue;
                }
                int fromX = Long.numberOfTrailingZeros(near) << shift;
                int toX = (Long.SIZE - Long.numberOfLeadingZeros(near)) << shift;
                int source = coarse.indexOf(0, y, z);
                int first = fine.indexOf(0, y << shift, z << shift);
                for (int x = fromX; x < toX; x++) {
                    int label = coarse.labels[source + (x >> shift)];
                    fine.labels[first + x] = label == MIXED ? UNKNOWN : label;
                }
                for (int i = 1; i < 1 << (2 * shift); i++) {
                    int to =
                            fine.indexOf(
                                    fromX,
                                    (y << shift) + (i >> shift),
                                    (z << shift) + (i & ((1 << shift) - 1)));
                    System.arraycopy(fine.labels, first + fromX, fine.labels, to, toX - fromX);
                }
            }
        }
    }

    private boolean codeRun(BlockLabels block, int pass, int fromX, int toX, int y, int z) {
        Field field = field(pass);
        int edge = field.edge;
        long mixed = 0;
        for (int x = fromX; x < toX; x++) {
            if (block.hasAny(edge * x, edge * y, edge * z, edge)) {
                int at = field.indexOf(x, y, z);
                for (int i = 0; i < around.length; i++) {
                    around[i] = field.labels[at + field.neighbours[i]];
                }
                int truth = bits.reads ? 0 : block.labelOf(edge * x, edge * y, edge * z, edge);
                int label = codeLabel(pass, truth);
                field.labels[at] = label;
                mixed |= label == MIXED ? 1L << x : 0;
                if (bits.reads && label != MIXED) {
                    block.set(edge * x, edge * y, edge * z, edge, label);
                }
            }
        }
        field.mixed[field.rowOf(y, z)] |= mixed;
        return mixed != 0;
    }

    private int codeLabel(int pass, int truth) {
        int tried = 0;
        for (int i = 0; i < around.length; i++) {
            int guess = around[i];
            if (guess == UNKNOWN || (tried >> i & 1) != 0) {
                continue;
            }
            int same = 0;
            int other = 0;
            for (int j = 0; j < around.length; j++) {
                same |= (around[j] == guess ? 1 : 0) << j;
                other |= (around[j] != UNKNOWN ? 1 : 0) << j;
            }
            other &= ~same & ~tried;
            int pattern = other & (PATTERNS - 1);
            int kind =
                    (other >= PATTERNS ? 1 : 0)
                            | (same >= PATTERNS ? 2 : 0)
                            | (guess == MIXED ? 4 : 0)
                            | (tried == 0 ? 8 : 0)
                            | pass << 4;
            int prior = BitCoder.ONE * PRIORS[Integer.bitCount(pattern)] / 100;
            if (bits.code(kind * PATTERNS + pattern, prior, guess == truth)) {
                return guess;
            }
            tried |= same;
        }
        return codeMissed(truth);
    }

    /** Codes a label that no neighbour has by its place among the recent ones, as Elias gamma. */
    private int codeMissed(int truth) {
        int wanted = 1;
        while (!bits.reads && recent[wanted - 1] != truth) {
            wanted++;
        }
        int length = 0;
        while (length < MOST_BITS
                && bits.code(GUESSES + length, BitCoder.ONE / 2, wanted >> (length + 1) != 0)) {
            length++;
        }
        int place = 1;
        for (int bit = length - 1; bit >= 0; bit--) {
            boolean set =
                    bits.code(
                            GUESSES + MOST_BITS + bit, BitCoder.ONE / 2, (wanted >> bit & 1) != 0);
            place = place << 1 | (set ? 1 : 0);
        }
        if (place > recent.length) {
            throw ByteReader.damaged("a label is out of range");
        }
        int label = recent[place - 1];
        System.arraycopy(recent, 0, recent, 1, place - 1);
        recent[0] = label;
        return label;
    }

    private static int extentOf(Region region) {
        int least = Math.min(region.minX(), Math.min(region.minY(), region.minZ()));
        int most = Math.max(region.maxX(), Math.max(region.maxY(), region.maxZ()));
        return least < 0 ? Block.CELLS : Math.min(most, Block.CELLS);
    }

    private Field field(int pass) {
        Field field = fields[pass];
        if (field == null) {
            field = new Field(EDGES[pass], extent);
            fields[pass] = field;
        }
        return field;
    }
}

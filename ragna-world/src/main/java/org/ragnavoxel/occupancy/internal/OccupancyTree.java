package org.ragnavoxel.occupancy.internal;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.mesh.BlockMask;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * The occupancy of one section at its own level, where a cell's coverage is all or nothing, as a
 * tree that a ray can skip through. It has three tiers of 4 x 4 x 4, and a part is bit {@code x +
 * 4z + 16y} of a mask.
 *
 * <p>The root and then each of its mixed parts is a node of {@link #NODE_WORDS}: the mask of parts
 * with anything in them, the mask of those that are not full, and the index of the first leaf. The
 * root holds the tree's bounds in place of that index. After the nodes come the leaves, a mask of
 * cells each.
 */
public final class OccupancyTree {
    public static final int NODE_WORDS = SectionMesh.OCCUPANCY_NODE_WORDS;

    private static final int ANY = 0;
    private static final int MIXED_PARTS = 1;
    private static final int FIRST_LEAF = 2;
    static final int BOUNDS = 2;
    private static final int PARTS = 64;

    /**
     * The bounds are a byte for the lowest cell on each axis, and then one for the cell above the
     * highest. Those of an empty tree are 0.
     */
    static final int BOUNDS_BITS = 48;

    private static final long WHOLE_SECTION = 0x404040_000000L;

    /** For each axis, the lowest slice of a mask, and how many bits on the next one lies. */
    private static final long[] SLICES = {0x1111111111111111L, 0xFFFFL, 0x000F000F000F000FL};

    private static final int[] STRIDES = {1, 16, 4};

    /** The eight leaves of a part's first brick. */
    private static final long LEAVES_OF_BRICK = 0x00330033L;

    /** In a layer of bricks, the first of each part. */
    private static final long CORNERS = 0x0055005500550055L;

    private static final long EVEN_QUARTERS = 0x0000FFFF0000FFFFL;
    private static final long LOW_HALF = 0xFFFFFFFFL;

    private final long[] nodes = new long[(PARTS + 1) * NODE_WORDS];
    private final long[] leaves = new long[PARTS * PARTS];
    private final long[] group = new long[PARTS];

    /** The bricks' masks, with each word sorted into {@link #quarters}. */
    private long[] sorted = {};

    /** For each axis and each place along it, the union of the masks of the parts there. */
    private final long[] slabs = new long[3 * 4];

    private int nodeWords;
    private int leafCount;

    /** Makes a builder, which reuses its buffers: each thread needs its own. */
    OccupancyTree() {}

    /** Returns the tree of a uniform block. */
    static long[] uniform(boolean full) {
        return new long[] {full ? -1 : 0, 0, full ? WHOLE_SECTION : 0, 0};
    }

    /** Returns the tree of some cells of a mixed block, followed by so many words of zeros. */
    long[] of(BlockMask cells, int spareWords) {
        nodeWords = NODE_WORDS;
        leafCount = 0;
        Arrays.fill(nodes, 0, NODE_WORDS, 0);
        Arrays.fill(slabs, 0);
        sort(cells.words(), cells.length());
        for (int y = 0; y < 4; y++) {
            addParts(cells, y);
        }
        for (int axis = 0; axis < 3 && nodes[ANY] != 0; axis++) {
            nodes[BOUNDS] |= boundsAlong(axis);
        }
        for (int node = NODE_WORDS; node < nodeWords; node += NODE_WORDS) {
            nodes[node + FIRST_LEAF] += nodeWords;
        }
        long[] tree = new long[nodeWords + leafCount + spareWords];
        System.arraycopy(nodes, 0, tree, 0, nodeWords);
        System.arraycopy(leaves, 0, tree, nodeWords, leafCount);
        return tree;
    }

    /**
     * Returns the bounds of the tree that begins at a word, for {@link #low} and {@link #high}, or
     * 0 if it is empty.
     */
    static long bounds(long[] words, int root) {
        return words[root + BOUNDS] & ((1L << BOUNDS_BITS) - 1);
    }

    /** Returns the bounds around two. */
    static long union(long first, long second) {
        long both = 0;
        for (int shift = 0; shift < BOUNDS_BITS; shift += Byte.SIZE) {
            long a = (first >> shift) & 0xFF;
            long b = (second >> shift) & 0xFF;
            both |= (shift < BOUNDS_BITS / 2 ? Math.min(a, b) : Math.max(a, b)) << shift;
        }
        return first == 0 || second == 0 ? first | second : both;
    }

    /** Returns the lowest occupied cell on an axis. */
    public static int low(long bounds, int axis) {
        return (int) ((bounds >> (Byte.SIZE * axis)) & 0xFF);
    }

    /** Returns the cell above the highest occupied one on an axis. */
    public static int high(long bounds, int axis) {
        return low(bounds, axis + 3);
    }

    /** One plain loop, which the JIT vectorises. */
    private void sort(long[] words, int length) {
        long[] out = sorted.length < length ? new long[2 * length] : sorted;
        for (int i = 0; i < length; i++) {
            out[i] = quarters(words[i]);
        }
        sorted = out;
    }

    /** Adds the parts of the root at one height, each of which is eight bricks. */
    private void addParts(BlockMask cells, int y) {
        long lowMixed = cells.mixedBricks(2 * y);
        long highMixed = cells.mixedBricks(2 * y + 1);
        long lowFull = cells.fullBricks(2 * y);
        long highFull = cells.fullBricks(2 * y + 1);
        long some = lowMixed | highMixed | lowFull | highFull;
        some |= some >>> 1;
        for (long left = (some | (some >>> Bricks.EDGE)) & CORNERS; left != 0; left &= left - 1) {
            int corner = Long.numberOfTrailingZeros(left);
            long any = firstLeaves(lowFull >>> corner, highFull >>> corner) * LEAVES_OF_BRICK;
            long mixed = 0;
            long firsts = firstLeaves(lowMixed >>> corner, highMixed >>> corner);
            for (; firsts != 0; firsts &= firsts - 1) {
                int first = Long.numberOfTrailingZeros(firsts);
                int inPart = Block.brickIndex((first >> 1) & 1, first >> 5, (first >> 3) & 1);
                int at = cells.start(Block.brickIndex(0, 2 * y, 0) + corner + inPart);
                long both = cutLeaves(at, first) | (cutLeaves(at + 4, first + 16) << 16);
                any |= (both & LEAVES_OF_BRICK) << first;
                mixed |= (both >>> 32) << first;
            }
            addPart((corner >> 1) & 3, y, corner >> 4, any, any & mixed);
        }
    }

    /** Returns the first leaf of each of a part's bricks that is in two layers from its corner. */
    private static long firstLeaves(long lowLayer, long highLayer) {
        long bricks = (lowLayer & 0x0303) | ((highLayer & 0x0303) << 32);
        return (bricks | (bricks << 1)) & 0x0000050500000505L;
    }

    private void addPart(int x, int y, int z, long any, long mixed) {
        if (any == 0) {
            return;
        }
        long part = 1L << (x + 4 * z + 16 * y);
        nodes[ANY] |= part;
        slabs[x] |= any;
        slabs[4 + y] |= any;
        slabs[8 + z] |= any;
        if (any != -1 || mixed != 0) {
            nodes[MIXED_PARTS] |= part;
            nodes[nodeWords + ANY] = any;
            nodes[nodeWords + MIXED_PARTS] = mixed;
            nodes[nodeWords + FIRST_LEAF] = leafCount;
            nodeWords += NODE_WORDS;
            int count = leafCount;
            for (long left = mixed; left != 0; left &= left - 1) {
                leaves[count++] = group[Long.numberOfTrailingZeros(left)];
            }
            leafCount = count;
        }
    }

    /**
     * Cuts four layers of a brick's mask into four leaves of the {@link #group}. Returns a bit for
     * each that has anything in it, and 32 above it one for each that is not full.
     */
    private long cutLeaves(int at, int first) {
        long a = sorted[at];
        long b = sorted[at + 1];
        long c = sorted[at + 2];
        long d = sorted[at + 3];
        long lowAb = (a & EVEN_QUARTERS) | ((b & EVEN_QUARTERS) << 16);
        long highAb = ((a >>> 16) & EVEN_QUARTERS) | (b & ~EVEN_QUARTERS);
        long lowCd = (c & EVEN_QUARTERS) | ((d & EVEN_QUARTERS) << 16);
        long highCd = ((c >>> 16) & EVEN_QUARTERS) | (d & ~EVEN_QUARTERS);
        group[first] = (lowAb & LOW_HALF) | (lowCd << 32);
        group[first + 1] = (highAb & LOW_HALF) | (highCd << 32);
        group[first + 4] = (lowAb >>> 32) | (lowCd & ~LOW_HALF);
        group[first + 5] = (highAb >>> 32) | (highCd & ~LOW_HALF);
        return leavesWith(a | b | c | d) | (leavesWith(~(a & b & c & d)) << 32);
    }

    /** Returns bits 0, 1, 4 and 5 for the quarters of a word that have any bit. */
    private static long leavesWith(long quarters) {
        long low = 0x7FFF7FFF7FFF7FFFL;
        long tops = (((quarters & low) + low) | quarters) & ~low;
        // The product gathers the highest bit of each quarter in the highest six bits.
        return ((tops * 0x000080010008001L) >>> 58) & 0x33;
    }

    /** Sorts a layer of 8 x 8 cells into its four squares of 4 x 4, by two delta swaps. */
    private static long quarters(long layer) {
        long nibbles = (layer ^ (layer >>> 4)) & 0x00F000F000F000F0L;
        long rows = layer ^ nibbles ^ (nibbles << 4);
        long bytes = (rows ^ (rows >>> 8)) & 0x0000FF000000FF00L;
        return rows ^ bytes ^ (bytes << 8);
    }

    /** Returns the two bytes of the bounds for an axis. */
    private long boundsAlong(int axis) {
        int slices = 0;
        for (int i = 0; i < 4; i++) {
            slices |= slicesOf(slabs[4 * axis + i], axis) << (4 * i);
        }
        int first = Integer.numberOfTrailingZeros(slices);
        int last = 31 - Integer.numberOfLeadingZeros(slices);
        long low = 4L * first + Integer.numberOfTrailingZeros(cellsAt(axis, first, 0));
        long high = 4L * last + Integer.SIZE - Integer.numberOfLeadingZeros(cellsAt(axis, last, 3));
        return (low | (high << (BOUNDS_BITS / 2))) << (Byte.SIZE * axis);
    }

    /**
     * Returns the {@link #slicesOf} all leaves at one of the 16 places along an axis. It may stop
     * once it has found the {@code outermost} slice.
     */
    private int cellsAt(int axis, int place, int outermost) {
        long parts = nodes[ANY] & slice(axis, place >> 2);
        long cells = (parts & ~nodes[MIXED_PARTS]) == 0 ? 0 : -1;
        for (; parts != 0 && (cells & slice(axis, outermost)) == 0; parts &= parts - 1) {
            int node = NODE_WORDS * (1 + countBelowLowest(nodes[MIXED_PARTS], parts));
            long mixed = nodes[node + MIXED_PARTS];
            long left = nodes[node + ANY] & slice(axis, place & 3);
            cells |= (left & ~mixed) == 0 ? 0 : -1;
            for (left &= mixed; left != 0; left &= left - 1) {
                cells |= leaves[(int) nodes[node + FIRST_LEAF] + countBelowLowest(mixed, left)];
            }
        }
        return slicesOf(cells, axis);
    }

    /** Returns a bit for each of a mask's four slices along an axis that has anything in it. */
    private static int slicesOf(long mask, int axis) {
        int slices = 0;
        for (int i = 0; i < 4; i++) {
            slices |= Math.abs(Long.signum(mask & slice(axis, i))) << i;
        }
        return slices;
    }

    private static long slice(int axis, int index) {
        return SLICES[axis] << (index * STRIDES[axis]);
    }

    /** Counts the bits of a mask below the lowest of some others. */
    private static int countBelowLowest(long mask, long bits) {
        return Long.bitCount(mask & (Long.lowestOneBit(bits) - 1));
    }
}

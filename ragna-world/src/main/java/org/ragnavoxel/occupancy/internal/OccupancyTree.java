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

    /** The bounds are the lowest and the highest leaf on each axis, a byte each. */
    static final int BOUNDS_BITS = 48;

    private static final long WHOLE_SECTION = 0x0F0F0F_000000L;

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
        return new long[] {full ? -1 : 0, 0, WHOLE_SECTION, 0};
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
        if (nodes[ANY] != 0) {
            nodes[BOUNDS] =
                    boundsAlong(0, 0x1111111111111111L, 1)
                            | boundsAlong(1, 0xFFFFL, 16)
                            | boundsAlong(2, 0x000F000F000F000FL, 4);
        }
        for (int node = NODE_WORDS; node < nodeWords; node += NODE_WORDS) {
            nodes[node + FIRST_LEAF] += nodeWords;
        }
        long[] tree = new long[nodeWords + leafCount + spareWords];
        System.arraycopy(nodes, 0, tree, 0, nodeWords);
        System.arraycopy(leaves, 0, tree, nodeWords, leafCount);
        return tree;
    }

    /** Returns a tree's bounds for {@link #low} and {@link #high}, or -1 if it is empty. */
    public static long bounds(long[] tree) {
        long bounds = tree[BOUNDS] & ((1L << BOUNDS_BITS) - 1);
        return tree[ANY] == 0 && tree[BOUNDS] == 0 ? -1 : bounds;
    }

    /** Returns the bounds around two, of which the first may be -1. */
    static long union(long first, long second) {
        long both = 0;
        for (int shift = 0; shift < BOUNDS_BITS; shift += Byte.SIZE) {
            long a = (first >> shift) & 0xFF;
            long b = (second >> shift) & 0xFF;
            both |= (shift < BOUNDS_BITS / 2 ? Math.min(a, b) : Math.max(a, b)) << shift;
        }
        return first < 0 ? second : both;
    }

    /** Returns a cell that no occupied one lies below, on an axis. */
    public static int low(long bounds, int axis) {
        return 4 * (int) ((bounds >> (8 * axis)) & 0xFF);
    }

    /** Returns a cell that all occupied ones lie below, on an axis. */
    public static int high(long bounds, int axis) {
        return low(bounds, axis + 3) + 4;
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

    /**
     * Returns the bytes of the bounds for an axis, given the lowest slice of leaves in a part's
     * mask and the step to the next.
     */
    private long boundsAlong(int axis, long slice, int step) {
        int slices = 0;
        for (int i = 0; i < 16; i++) {
            long any = slabs[4 * axis + (i >> 2)] & (slice << ((i & 3) * step));
            slices |= Math.abs(Long.signum(any)) << i;
        }
        long low = Integer.numberOfTrailingZeros(slices);
        long high = 31L - Integer.numberOfLeadingZeros(slices);
        return (low | (high << (BOUNDS_BITS / 2))) << (Byte.SIZE * axis);
    }
}

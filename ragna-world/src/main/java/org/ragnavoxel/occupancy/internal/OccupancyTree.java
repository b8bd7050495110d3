package org.ragnavoxel.occupancy.internal;

import java.util.Arrays;
import java.util.function.IntPredicate;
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

    private static final long EVEN_QUARTERS = 0x0000FFFF0000FFFFL;
    private static final long LOW_HALF = 0xFFFFFFFFL;

    private final long[] nodes = new long[(PARTS + 1) * NODE_WORDS];
    private final long[] leaves = new long[PARTS * PARTS];
    private final long[] group = new long[PARTS];
    private final long[] brickMask = new long[Bricks.EDGE];

    /** For each axis, a bit for each slice of leaves with anything in it. */
    private final int[] slices = new int[3];

    private int nodeWords;
    private int leafCount;

    /** Makes a builder, which reuses its buffers: each thread needs its own. */
    OccupancyTree() {}

    /** Returns the tree of a block's cells whose ids pass a test. */
    long[] of(Block block, IntPredicate wanted) {
        if (block.uniformId() != Bricks.MIXED) {
            return new long[] {wanted.test(block.uniformId()) ? -1 : 0, 0, WHOLE_SECTION, 0};
        }
        nodeWords = NODE_WORDS;
        leafCount = 0;
        Arrays.fill(nodes, 0, NODE_WORDS, 0);
        Arrays.fill(slices, 0);
        for (int part = 0; part < PARTS; part++) {
            addPart(block, part, wanted);
        }
        for (int axis = 0; axis < 3 && nodes[ANY] != 0; axis++) {
            nodes[BOUNDS] |= (long) Integer.numberOfTrailingZeros(slices[axis]) << (8 * axis);
            nodes[BOUNDS] |= (31L - Integer.numberOfLeadingZeros(slices[axis])) << (8 * (axis + 3));
        }
        long[] tree = Arrays.copyOf(nodes, nodeWords + leafCount);
        System.arraycopy(leaves, 0, tree, nodeWords, leafCount);
        for (int node = NODE_WORDS; node < nodeWords; node += NODE_WORDS) {
            tree[node + FIRST_LEAF] += nodeWords;
        }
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

    /** Adds one part of the root, which is eight bricks. */
    private void addPart(Block block, int part, IntPredicate wanted) {
        int corner = Block.brickIndex(2 * (part & 3), 2 * (part >> 4), 2 * ((part >> 2) & 3));
        long any = 0;
        long mixed = 0;
        for (int octant = 0; octant < 8; octant++) {
            int brick = corner + Block.brickIndex(octant & 1, octant >> 2, (octant >> 1) & 1);
            int first = 2 * leafOf(octant);
            int id = block.brickId(brick);
            if (id == Bricks.MIXED) {
                block.select(brick, wanted, brickMask);
                long both = cutLeaves(0, first) | (cutLeaves(4, first + 16) << 16);
                any |= (both & LEAVES_OF_BRICK) << first;
                mixed |= ((both >>> 32) & LEAVES_OF_BRICK) << first;
            } else if (wanted.test(id)) {
                any |= LEAVES_OF_BRICK << first;
            }
        }
        if (any == 0) {
            return;
        }
        nodes[ANY] |= 1L << part;
        noteSlices(part, any);
        if (any != -1 || mixed != 0) {
            nodes[MIXED_PARTS] |= 1L << part;
            nodes[nodeWords + ANY] = any;
            nodes[nodeWords + MIXED_PARTS] = mixed;
            nodes[nodeWords + FIRST_LEAF] = leafCount;
            nodeWords += NODE_WORDS;
            for (long left = mixed; left != 0; left &= left - 1) {
                leaves[leafCount++] = group[Long.numberOfTrailingZeros(left)];
            }
        }
    }

    private static int leafOf(int octant) {
        return (octant & 1) + 2 * (octant & 2) + 4 * (octant & 4);
    }

    /**
     * Cuts four layers of the brick's mask into four leaves of the {@link #group}. Returns a bit
     * for each that has anything in it, and 32 above it one for each of those that is not full.
     */
    private long cutLeaves(int layer, int first) {
        long a = quarters(brickMask[layer]);
        long b = quarters(brickMask[layer + 1]);
        long c = quarters(brickMask[layer + 2]);
        long d = quarters(brickMask[layer + 3]);
        long lowAb = (a & EVEN_QUARTERS) | ((b & EVEN_QUARTERS) << 16);
        long highAb = ((a >>> 16) & EVEN_QUARTERS) | (b & ~EVEN_QUARTERS);
        long lowCd = (c & EVEN_QUARTERS) | ((d & EVEN_QUARTERS) << 16);
        long highCd = ((c >>> 16) & EVEN_QUARTERS) | (d & ~EVEN_QUARTERS);
        return putLeaf(first, (lowAb & LOW_HALF) | (lowCd << 32))
                | (putLeaf(first + 1, (highAb & LOW_HALF) | (highCd << 32)) << 1)
                | (putLeaf(first + 4, (lowAb >>> 32) | (lowCd & ~LOW_HALF)) << 4)
                | (putLeaf(first + 5, (highAb >>> 32) | (highCd & ~LOW_HALF)) << 5);
    }

    private long putLeaf(int bit, long leaf) {
        group[bit] = leaf;
        long any = (leaf | -leaf) >>> 63;
        long notFull = (~leaf | (leaf + 1)) >>> 63;
        return any | ((any & notFull) << 32);
    }

    /** Sorts a layer of 8 x 8 cells into its four squares of 4 x 4, by two delta swaps. */
    private static long quarters(long layer) {
        long nibbles = (layer ^ (layer >>> 4)) & 0x00F000F000F000F0L;
        long rows = layer ^ nibbles ^ (nibbles << 4);
        long bytes = (rows ^ (rows >>> 8)) & 0x0000FF000000FF00L;
        return rows ^ bytes ^ (bytes << 8);
    }

    private void noteSlices(int part, long any) {
        for (int i = 0; i < 4; i++) {
            slices[0] |=
                    Math.abs(Long.signum(any & (0x1111111111111111L << i))) << (4 * (part & 3) + i);
            slices[1] |=
                    Math.abs(Long.signum(any & (0xFFFFL << (16 * i)))) << (4 * (part >> 4) + i);
            slices[2] |=
                    Math.abs(Long.signum(any & (0x000F000F000F000FL << (4 * i))))
                            << ((part & 12) + i);
        }
    }
}

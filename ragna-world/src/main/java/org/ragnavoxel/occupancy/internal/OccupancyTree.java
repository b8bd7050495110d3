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
            gather(block, part, wanted);
            addGroup(part);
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

    /** Fills {@link #group} with the leaves of one part of the root, which is eight bricks. */
    private void gather(Block block, int part, IntPredicate wanted) {
        for (int octant = 0; octant < 8; octant++) {
            int x = octant & 1;
            int z = (octant >> 1) & 1;
            int y = octant >> 2;
            int brick =
                    Block.brickIndex(
                            2 * (part & 3) + x, 2 * (part >> 4) + y, 2 * ((part >> 2) & 3) + z);
            int id = block.brickId(brick);
            long uniform = id != Bricks.MIXED && wanted.test(id) ? -1 : 0;
            if (id == Bricks.MIXED) {
                block.select(brick, wanted, brickMask);
            }
            for (int leaf = 0; leaf < 8; leaf++) {
                int bit =
                        2 * x
                                + (leaf & 1)
                                + 4 * (2 * z + ((leaf >> 1) & 1))
                                + 16 * (2 * y + (leaf >> 2));
                group[bit] = id == Bricks.MIXED ? octantOfBrick(leaf) : uniform;
            }
        }
    }

    /** Squeezes four rows of four cells out of each of four layers. */
    private long octantOfBrick(int octant) {
        int shift = 4 * (octant & 1) + 16 * (octant & 2);
        long leaf = 0;
        for (int y = 0; y < 4; y++) {
            long rows = (brickMask[(octant & 4) + y] >>> shift) & 0x0F0F0F0F;
            rows = (rows | (rows >>> 4)) & 0x00FF00FF;
            leaf |= ((rows | (rows >>> 8)) & 0xFFFF) << (16 * y);
        }
        return leaf;
    }

    private void addGroup(int part) {
        long any = 0;
        long mixed = 0;
        int firstLeaf = leafCount;
        for (int bit = 0; bit < PARTS; bit++) {
            if (group[bit] != 0) {
                any |= 1L << bit;
                slices[0] |= 1 << (4 * (part & 3) + (bit & 3));
                slices[1] |= 1 << (4 * (part >> 4) + (bit >> 4));
                slices[2] |= 1 << ((part & 12) + ((bit >> 2) & 3));
                if (group[bit] != -1) {
                    mixed |= 1L << bit;
                    leaves[leafCount++] = group[bit];
                }
            }
        }
        nodes[ANY] |= any == 0 ? 0 : 1L << part;
        if (any != 0 && (any != -1 || mixed != 0)) {
            nodes[MIXED_PARTS] |= 1L << part;
            nodes[nodeWords + ANY] = any;
            nodes[nodeWords + MIXED_PARTS] = mixed;
            nodes[nodeWords + FIRST_LEAF] = firstLeaf;
            nodeWords += NODE_WORDS;
        }
    }
}

package org.ragnavoxel.voxel.internal.mesh;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.storage.Block;

/**
 * Some of the cells of a block, as a mask for each brick. The mesher also puts in the bricks that
 * touch the block's sides. Uniform bricks share two masks, and those of the others lie in a row.
 */
public final class BlockMask {
    // From a brick's index in the table of starts to that of the next along Z and along Y.
    static final int NEXT_Z = EDGE + 2;
    static final int NEXT_Y = NEXT_Z * NEXT_Z;

    /** The masks of no cells and of all cells come first. */
    private static final int SHARED_WORDS = 2 * EDGE;

    private static final int LAYER_BRICKS = EDGE * EDGE;

    /** It grows, and has a word to spare for a vector that looks past the last mask. */
    long[] words = new long[SHARED_WORDS + 1];

    /** Where the mask of each brick begins. */
    final int[] starts = new int[NEXT_Z * NEXT_Y];

    private final long[] mixed = new long[EDGE];
    private final long[] full = new long[EDGE];

    /** For each layer, the bricks that touch one outside the block which is not full. */
    private final long[] besideGaps = new long[EDGE];

    private int length;
    private int ownLength;

    public BlockMask() {
        Arrays.fill(words, EDGE, SHARED_WORDS, -1);
    }

    /**
     * Takes the cells of a block whose ids have a flag.
     *
     * @param flags a set of flags for each id
     * @param flag the number of the bit to test in them
     */
    public void select(Block block, int[] flags, int flag) {
        clear();
        for (int layer = 0; layer < EDGE; layer++) {
            if (block.uniformId() != MIXED) {
                full[layer] = -((flags[block.uniformId()] >> flag) & 1);
                continue;
            }
            long some = 0;
            for (long left = block.mixedBricks(layer); left != 0; left &= left - 1) {
                int brick = layer * LAYER_BRICKS + Long.numberOfTrailingZeros(left);
                some |= (long) ((block.anyFlags(brick, flags) >> flag) & 1) << brick;
            }
            addLayer(layer, some, block.selectUniform(layer, -1, flags, flag));
            for (; some != 0; some &= some - 1) {
                int brick = layer * LAYER_BRICKS + Long.numberOfTrailingZeros(some);
                block.select(brick, flags, flag, words, start(brick));
            }
        }
    }

    /** Returns the bricks of a layer that have a mask of their own, which may be of any cells. */
    public long mixedBricks(int layer) {
        return mixed[layer];
    }

    /** Returns those of the other bricks that have all their cells. */
    public long fullBricks(int layer) {
        return full[layer];
    }

    /** Returns the masks, which the caller must not change. */
    public long[] words() {
        return words;
    }

    /** Returns how many of the words hold the masks of the block's own bricks. */
    public int length() {
        return ownLength;
    }

    /** Returns where the mask of a mixed brick begins. */
    public int start(int brick) {
        return starts[index(brick >> 6, brick & (LAYER_BRICKS - 1))];
    }

    /** Returns the index in {@link #starts} of a place in a layer, which may be -1 or 8. */
    static int index(int layer, int place) {
        return (layer + 1) * NEXT_Y + ((place >> 3) + 1) * NEXT_Z + (place & 7) + 1;
    }

    /** Returns how far a brick of the neighbour across a face is from the same one of the block. */
    static int across(int face) {
        int axis = face >> 1;
        return Quad.normal(face, axis) * EDGE * (axis == 0 ? 1 : axis == 1 ? NEXT_Y : NEXT_Z);
    }

    void clear() {
        length = SHARED_WORDS;
        ownLength = length;
        Arrays.fill(starts, 0);
        Arrays.fill(mixed, 0);
        Arrays.fill(full, 0);
        Arrays.fill(besideGaps, 0);
    }

    /** Adds a layer of the block. The caller then writes the masks of its mixed bricks. */
    void addLayer(int layer, long mixedBricks, long fullBricks) {
        mixed[layer] = mixedBricks;
        full[layer] = fullBricks;
        add(index(layer, 0), mixedBricks, fullBricks);
        ownLength = length;
    }

    /** The same for the bricks that touch the block, in a layer of the neighbour across a face. */
    void addBorder(int face, int layer, long mixedBricks, long fullBricks) {
        add(index(layer, 0) + across(face), mixedBricks, fullBricks);
        long gaps = Rows.bricksOfSide(face ^ 1) & ~fullBricks;
        if (Rows.isLevel(face)) {
            besideGaps[EDGE - 1 - layer] |= gaps;
        } else {
            int places = Quad.normal(face, face >> 1) * (EDGE - 1);
            besideGaps[layer] |=
                    Long.rotateLeft(gaps, Rows.isAlongZ(face) ? places : places * EDGE);
        }
    }

    /** Returns the full bricks of a layer that touch one which is not full. */
    long outerBricks(int layer) {
        long bricks = full[layer];
        long inner =
                ((bricks >>> 1) | Rows.bricksOfSide(Quad.POS_X))
                        & ((bricks << 1) | Rows.bricksOfSide(Quad.NEG_X))
                        & ((bricks >>> EDGE) | Rows.bricksOfSide(Quad.POS_Z))
                        & ((bricks << EDGE) | Rows.bricksOfSide(Quad.NEG_Z))
                        & full[Math.min(layer + 1, EDGE - 1)]
                        & full[Math.max(layer - 1, 0)];
        return bricks & (~inner | besideGaps[layer]);
    }

    private void add(int first, long mixedBricks, long fullBricks) {
        int origin = first - index(0, 0);
        for (long left = fullBricks; left != 0; left &= left - 1) {
            starts[origin + index(0, Long.numberOfTrailingZeros(left))] = EDGE;
        }
        int next = length;
        for (long left = mixedBricks; left != 0; left &= left - 1, next += EDGE) {
            starts[origin + index(0, Long.numberOfTrailingZeros(left))] = next;
        }
        length = next;
        if (words.length <= length) {
            words = Arrays.copyOf(words, 2 * length);
        }
    }
}

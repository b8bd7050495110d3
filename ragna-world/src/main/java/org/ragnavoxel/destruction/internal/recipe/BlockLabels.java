package org.ragnavoxel.destruction.internal.recipe;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/** A number for some of the cells of one block, as masks. It is cleared and used for the next. */
final class BlockLabels {
    /** Stands for the label of a cube whose cells have several. */
    static final int MIXED = -1;

    /** The cells of a brick that have one label. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Part(int label, long[] mask) {}

    /** The mask, brick after brick, of the cells that have a label. Both sides know it. */
    final long[] labelled = new long[Block.BRICKS * EDGE];

    private final List<List<Part>> parts = new ArrayList<>();

    BlockLabels() {
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            parts.add(new ArrayList<>(0));
        }
    }

    void clear() {
        Arrays.fill(labelled, 0);
        parts.forEach(List::clear);
    }

    List<Part> partsOf(int brick) {
        return parts.get(brick);
    }

    /** Returns whether a cube of 1, 2 or 8 cells a side has any with a label. */
    boolean hasAny(int x, int y, int z, int edge) {
        return touches(labelled, EDGE * brickOf(x, y, z) + (y & 7), edge, squareOf(x, z, edge));
    }

    /** Returns the label of such a cube, or {@link #MIXED}. */
    int labelOf(int x, int y, int z, int edge) {
        long square = squareOf(x, z, edge);
        int label = 0;
        int found = 0;
        for (Part part : parts.get(brickOf(x, y, z))) {
            if (touches(part.mask, y & 7, edge, square)) {
                label = part.label;
                found++;
            }
        }
        return found > 1 ? MIXED : label;
    }

    /** Gives a label to those cells of such a cube that have one. */
    void set(int x, int y, int z, int edge, int label) {
        int brick = brickOf(x, y, z);
        long[] mask = maskOf(brick, label);
        long square = squareOf(x, z, edge);
        for (int layer = y & 7; layer < (y & 7) + edge; layer++) {
            mask[layer] |= square & labelled[EDGE * brick + layer];
        }
    }

    private long[] maskOf(int brick, int label) {
        List<Part> known = parts.get(brick);
        for (Part part : known) {
            if (part.label == label) {
                return part.mask;
            }
        }
        known.add(new Part(label, new long[EDGE]));
        return known.getLast().mask;
    }

    private static boolean touches(long[] mask, int from, int layers, long square) {
        long any = 0;
        for (int layer = from; layer < from + layers; layer++) {
            any |= mask[layer];
        }
        return (any & square) != 0;
    }

    private static int brickOf(int x, int y, int z) {
        return Block.brickIndex(x >> 3, y >> 3, z >> 3);
    }

    private static long squareOf(int x, int z, int edge) {
        return Bricks.rectangle(x & 7, z & 7, (x & 7) + edge, (z & 7) + edge);
    }
}

package org.ragnavoxel.voxel.internal.fill;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.LANES;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MAX_PLANES;
import static org.ragnavoxel.voxel.internal.storage.Bricks.WORDS_A_LAYER;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.BlockWriter;
import org.ragnavoxel.voxel.internal.storage.BrickMasks;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/** The 512 ids of a brick as {@linkplain Bricks#WORDS_A_LAYER lanes}, from and to bit planes. */
final class BrickCells {

    private static final int ID_BITS = 16;

    final long[] words = new long[EDGE * WORDS_A_LAYER];

    private final long[] idBits = new long[ID_BITS * EDGE];
    private final long[] left = new long[EDGE];
    private final long[] planes = new long[MAX_PLANES * EDGE];
    private final char[] ids = new char[Block.BRICKS];

    void read(BrickMasks brick) {
        int first = brick.id(0);
        Arrays.fill(words, first * LANES);
        for (int index = 1; index < brick.idCount(); index++) {
            long flip = brick.id(index) ^ first;
            for (int y = 0; y < EDGE; y++) {
                long cells = brick.cells(index, y);
                for (int k = 0; cells != 0 && k < WORDS_A_LAYER; k++) {
                    words[y * WORDS_A_LAYER + k] ^= ((cells >>> k) & LANES) * flip;
                }
            }
        }
    }

    void writeTo(BlockWriter out, int brick) {
        int varying = varyingBits();
        for (int bits = varying; bits != 0; bits &= bits - 1) {
            transpose(Integer.numberOfTrailingZeros(bits));
        }
        Arrays.fill(left, -1L);
        Arrays.fill(planes, 0);
        int count = 0;
        for (int y = 0; y < EDGE; y++) {
            while (left[y] != 0) {
                int bit = Long.numberOfTrailingZeros(left[y]);
                ids[count] = (char) (words[y * WORDS_A_LAYER + (bit & 15)] >>> (bit & 48));
                take(count++, y, varying);
            }
        }
        out.put(brick, ids, count, planes);
    }

    /** Returns the bits in which some ids differ. */
    private int varyingBits() {
        long first = (char) words[0] * LANES;
        long any = 0;
        for (long word : words) {
            any |= word ^ first;
        }
        any |= any >>> 32;
        return (char) (any | (any >>> 16));
    }

    /** Makes the mask of the cells whose id has a bit. */
    private void transpose(int bit) {
        for (int y = 0; y < EDGE; y++) {
            long cells = 0;
            for (int k = 0; k < WORDS_A_LAYER; k++) {
                cells |= ((words[y * WORDS_A_LAYER + k] >>> bit) & LANES) << k;
            }
            idBits[bit * EDGE + y] = cells;
        }
    }

    /** Gives an index to the cells that have its id, none of which lies below a layer. */
    private void take(int index, int fromLayer, int varying) {
        for (int y = fromLayer; y < EDGE; y++) {
            long cells = left[y];
            for (int bits = varying; bits != 0; bits &= bits - 1) {
                int bit = Integer.numberOfTrailingZeros(bits);
                cells &= idBits[bit * EDGE + y] ^ (((ids[index] >> bit) & 1) - 1L);
            }
            left[y] &= ~cells;
            for (int bits = index; bits != 0; bits &= bits - 1) {
                planes[Integer.numberOfTrailingZeros(bits) * EDGE + y] |= cells;
            }
        }
    }
}

package org.ragnavoxel.voxel.internal.bytes;

import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.BlockComparer;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.BrickMasks;

/**
 * The cells in which a block differs from another, and their new ids, as bytes. Ids are places in a
 * list that the caller keeps. For one thread at a time.
 *
 * <p>A block that changes to one id throughout is that id plus 1. Any other is 0, its changed
 * bricks, and 0. A brick is the step from the last one's index, which starts at -1, then its count
 * of ids, then each id with its cells. Cells are {@link #REST}, or {@link #MASK} and eight words,
 * or their count plus 1 and the step to each from the last.
 */
public final class BlockDelta {
    /** Takes what a delta holds. */
    public interface Sink {
        void fill(int id);

        /** Takes the cells of one id in a brick. The mask is good until the next call. */
        void paint(int brick, long[] mask, int id);
    }

    /** All the cells of the brick that no earlier id has. */
    private static final int REST = 0;

    private static final int MASK = 1;
    private static final int MOST_LISTED_CELLS = 16;

    private final BlockComparer comparer = new BlockComparer();
    private final BrickMasks brick = new BrickMasks();
    private final long[] changed = new long[EDGE];
    private final long[] mask = new long[EDGE];
    private final long[] rest = new long[EDGE];

    /** Encodes the change to a box of a block's bricks. */
    public byte[] write(Box bricks, Block before, Block after, IntUnaryOperator listedAs) {
        var out = new ByteWriter();
        if (before.uniformId() != MIXED && after.uniformId() != MIXED && bricks.count() == BRICKS) {
            return out.unsigned(listedAs.applyAsInt(after.uniformId()) + 1L).toArray();
        }
        out.unsigned(0);
        int[] last = {-1};
        bricks.forEach(
                (x, y, z) -> {
                    int index = Block.brickIndex(x, y, z);
                    if (comparer.differences(before, after, index, changed)) {
                        out.unsigned(index - last[0]);
                        last[0] = index;
                        writeBrick(brick.at(after, index), listedAs, out);
                    }
                });
        return out.unsigned(0).toArray();
    }

    /** Decodes and checks a delta whose list has so many ids. */
    public void read(byte[] delta, int idCount, Sink sink) {
        var in = new ByteReader(delta);
        int whole = in.upTo(idCount);
        if (whole > 0) {
            sink.fill(whole - 1);
        }
        for (int index = -1, step; whole == 0 && (step = in.upTo(BRICKS - 1 - index)) > 0; ) {
            index += step;
            Arrays.fill(rest, -1L);
            for (int left = in.upTo(BRICKS); left > 0; left--) {
                int id = in.upTo(idCount - 1);
                readCells(in);
                sink.paint(index, mask, id);
            }
        }
        in.requireEnd();
    }

    private void writeBrick(BrickMasks cells, IntUnaryOperator listedAs, ByteWriter out) {
        int count = 0;
        for (int index = 0; index < cells.idCount(); index++) {
            count += cells.select(index, changed, mask) ? 1 : 0;
        }
        out.unsigned(count);
        Arrays.fill(rest, -1L);
        for (int index = 0; index < cells.idCount(); index++) {
            if (cells.select(index, changed, mask)) {
                writeCells(out.unsigned(listedAs.applyAsInt(cells.id(index))));
            }
        }
    }

    private void writeCells(ByteWriter out) {
        int count = 0;
        for (long layer : mask) {
            count += Long.bitCount(layer);
        }
        if (Arrays.equals(mask, rest)) {
            out.unsigned(REST);
        } else if (count > MOST_LISTED_CELLS) {
            out.unsigned(MASK);
            for (long layer : mask) {
                out.word(layer);
            }
        } else {
            out.unsigned(count + 1L);
            for (int y = 0, last = 0; y < EDGE; y++) {
                for (long left = mask[y]; left != 0; left &= left - 1) {
                    int cell = y * Long.SIZE + Long.numberOfTrailingZeros(left);
                    out.unsigned(cell - last);
                    last = cell;
                }
            }
        }
        takeFromRest();
    }

    private void readCells(ByteReader in) {
        int kind = in.upTo(MOST_LISTED_CELLS + 1);
        for (int y = 0; y < EDGE; y++) {
            mask[y] = kind == REST ? rest[y] : kind == MASK ? in.word() : 0;
        }
        for (int left = kind - 1, cell = 0; left > 0; left--) {
            cell += in.upTo(BRICKS - 1 - cell);
            mask[cell / Long.SIZE] |= 1L << cell;
        }
        takeFromRest();
    }

    private void takeFromRest() {
        for (int y = 0; y < EDGE; y++) {
            rest[y] &= ~mask[y];
        }
    }
}

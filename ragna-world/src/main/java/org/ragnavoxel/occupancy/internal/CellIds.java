package org.ragnavoxel.occupancy.internal;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.Arrays;
import org.ragnavoxel.voxel.internal.mesh.BrickIds;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.BrickMasks;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * The ids of those cells of a section that a ray can meet. Other cells get whichever id is
 * cheapest, so a lawn costs nothing for the soil under it. The table has words of 32 bits:
 *
 * <ol>
 *   <li>for each 32 bricks, the mask of those that have an entry, and the index of the first entry;
 *   <li>at {@link #COMMON_WORD}, the id of the bricks that have none;
 *   <li>the entries: an id, or a number of planes at {@link #PLANES_SHIFT} above a record's index;
 *   <li>the records: planes as in {@link Bricks}, and then ids, two to a word.
 * </ol>
 */
public final class CellIds {
    /** Stands in place of a table, together with the id of all cells. */
    public static final int ALIKE = 1 << 30;

    public static final int COMMON_WORD = 2 * Block.BRICKS / Integer.SIZE;
    public static final int PLANES_SHIFT = 24;

    private final int[] flags;
    private final BrickMasks masks = new BrickMasks();

    /** For each layer, the bricks that have an entry. */
    private final long[] entered = new long[EDGE];

    private int[] words = new int[1024];
    private int length;
    private int commonId;

    /** Takes a set of flags for each id. */
    CellIds(int[] flags) {
        this.flags = flags;
    }

    /**
     * Makes a table and returns its length in words of 64 bits, or 0 if all cells can have the
     * {@link #commonId}.
     *
     * @param met the ids that a ray can meet, all of which have the flag
     * @param fallback the common id if no brick has just one
     */
    int pack(Block block, BrickIds met, int flag, int fallback) {
        commonId = majority(met, fallback);
        int entries = 0;
        for (int layer = 0; layer < EDGE; layer++) {
            long bricks = 0;
            for (long left = met.bricks(layer); left != 0; left &= left - 1) {
                int place = Long.numberOfTrailingZeros(left);
                int other = met.id(layer * Long.SIZE + place) ^ commonId;
                bricks |= (long) ((other | -other) >>> 31) << place;
            }
            entered[layer] = bricks;
            entries += Long.bitCount(bricks);
        }
        length = 0;
        if (entries > 0) {
            fill(block, met, flag, entries);
        }
        return (length + 1) / 2;
    }

    /** Returns the id that most bricks of the last table had. */
    int commonId() {
        return commonId;
    }

    /** Copies the last table. */
    void copyTo(long[] out, int at) {
        words[length] = 0;
        for (int i = 0; i < (length + 1) / 2; i++) {
            out[at + i] = Integer.toUnsignedLong(words[2 * i]) | ((long) words[2 * i + 1] << 32);
        }
    }

    /** Boyer and Moore's majority vote. */
    private static int majority(BrickIds met, int fallback) {
        int leader = fallback;
        int lead = 0;
        for (int layer = 0; layer < EDGE; layer++) {
            for (long left = met.bricks(layer); left != 0; left &= left - 1) {
                int id = met.id(layer * Long.SIZE + Long.numberOfTrailingZeros(left));
                if (id != Bricks.MIXED) {
                    leader = lead == 0 ? id : leader;
                    lead += id == leader ? 1 : -1;
                }
            }
        }
        return leader;
    }

    private void fill(Block block, BrickIds met, int flag, int entries) {
        words[COMMON_WORD] = commonId;
        int entry = COMMON_WORD + 1;
        length = entry + entries;
        for (int pair = 0; pair < COMMON_WORD / 2; pair++) {
            int bricks = (int) (entered[pair / 2] >>> (pair % 2 * Integer.SIZE));
            words[2 * pair] = bricks;
            words[2 * pair + 1] = entry;
            for (; bricks != 0; bricks &= bricks - 1) {
                int brick = pair * Integer.SIZE + Integer.numberOfTrailingZeros(bricks);
                int id = met.id(brick);
                int value = id == Bricks.MIXED ? addRecord(block, brick, flag) : id;
                words[entry++] = value;
            }
        }
    }

    /** Returns the entry. */
    private int addRecord(Block block, int brick, int flag) {
        int count = masks.at(block, brick).idCount();
        int planes = Bricks.planesFor(count);
        int start = length;
        int most = start + 2 * EDGE * planes + count;
        words = most < words.length ? words : Arrays.copyOf(words, 2 * most);
        // Air and two materials, as most such bricks have, need only one plane.
        int wanted = 0;
        int last = 0;
        int beforeLast = 0;
        for (int i = 0; i < count; i++) {
            if (((flags[masks.id(i)] >> flag) & 1) != 0) {
                beforeLast = last;
                last = i;
                wanted++;
            }
        }
        if (wanted == 2) {
            for (int y = 0; y < EDGE; y++) {
                put(start + 2 * y, masks.cells(beforeLast, y));
            }
            length += 2 * EDGE;
            words[length++] = masks.id(last) | (masks.id(beforeLast) << Character.SIZE);
            return (1 << PLANES_SHIFT) | start;
        }
        int first = block.firstWord(brick);
        for (int i = 0; i < planes * EDGE; i++) {
            put(start + 2 * i, block.planes()[first + i]);
        }
        length += 2 * EDGE * planes;
        for (int i = 0; i < count; i += 2) {
            int next = i + 1 < count ? masks.id(i + 1) : 0;
            words[length++] = masks.id(i) | (next << Character.SIZE);
        }
        return (planes << PLANES_SHIFT) | start;
    }

    private void put(int at, long word) {
        words[at] = (int) word;
        words[at + 1] = (int) (word >>> Integer.SIZE);
    }
}

package org.ragnavoxel.storage.internal.codec;

import static org.ragnavoxel.storage.internal.codec.FormatException.require;
import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;
import java.util.BitSet;
import org.ragnavoxel.voxel.internal.storage.Assembly;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * Up to a block's worth of bricks as they are stored, in three runs: how many ids each holds, those
 * ids, and the mixed bricks' planes. For one thread at a time.
 */
final class BrickList {
    private static final int CELLS_A_BRICK = EDGE * EDGE * EDGE;
    private static final int MAX_PLANES = 9;

    /** The size of a brick in which every cell has an id of its own. */
    static final int MAX_BRICK_BYTES =
            (1 + CELLS_A_BRICK) * Character.BYTES + MAX_PLANES * EDGE * Long.BYTES;

    /** Where a brick stands in a list. */
    record Ref(BrickList list, int count, int firstId, int firstWord) {}

    private final char[] counts;
    private char[] ids;
    private long[] planes;
    private int size;
    private int idCount;
    private int words;

    BrickList() {
        this(new char[BRICKS], new char[4 * BRICKS], new long[0]);
    }

    private BrickList(char[] counts, char[] ids, long[] planes) {
        this.counts = counts;
        this.ids = ids;
        this.planes = planes;
    }

    static BrickList read(Input in, int size, IdMap idMap) throws FormatException {
        char[] counts = in.chars(size);
        int idCount = 0;
        int words = 0;
        for (char count : counts) {
            require(count >= 1 && count <= CELLS_A_BRICK, "a brick holds too few or too many ids");
            idCount += count;
            words += Bricks.planesFor(count) * EDGE;
        }
        char[] ids = in.chars(idCount);
        for (int i = 0; i < idCount; i++) {
            ids[i] = (char) idMap.get(ids[i]);
        }
        var list = new BrickList(counts, ids, in.longs(words));
        list.size = size;
        list.idCount = idCount;
        list.words = words;
        list.requireListed();
        return list;
    }

    void clear() {
        size = 0;
        idCount = 0;
        words = 0;
    }

    void add(Block block, int brick) {
        int id = block.brickId(brick);
        if (id != MIXED) {
            reserve(1, 0);
            counts[size++] = 1;
            ids[idCount++] = (char) id;
            return;
        }
        int count = block.idCount(brick);
        int length = Bricks.planesFor(count) * EDGE;
        reserve(count, length);
        counts[size++] = (char) count;
        int first = block.firstListed(brick);
        for (int index = 0; index < count; index++) {
            ids[idCount++] = (char) block.listedId(first + index);
        }
        System.arraycopy(block.planes(), block.firstWord(brick), planes, words, length);
        words += length;
    }

    void add(Ref brick) {
        int length = Bricks.planesFor(brick.count) * EDGE;
        reserve(brick.count, length);
        counts[size++] = (char) brick.count;
        System.arraycopy(brick.list.ids, brick.firstId, ids, idCount, brick.count);
        System.arraycopy(brick.list.planes, brick.firstWord, planes, words, length);
        idCount += brick.count;
        words += length;
    }

    Ref[] refs() {
        Ref[] refs = new Ref[size];
        int firstId = 0;
        int firstWord = 0;
        for (int i = 0; i < size; i++) {
            refs[i] = new Ref(this, counts[i], firstId, firstWord);
            firstId += counts[i];
            firstWord += Bricks.planesFor(counts[i]) * EDGE;
        }
        return refs;
    }

    /** Writes the bricks, and adds the ids in them to a set. */
    void write(Output out, BitSet used) {
        for (int i = 0; i < idCount; i++) {
            if (i == 0 || ids[i] != ids[i - 1]) {
                used.set(ids[i]);
            }
        }
        out.chars(counts, size);
        out.chars(ids, idCount);
        out.longs(planes, words);
    }

    /** Makes a block of all its 512 bricks, after which the list must not be used. */
    Block toBlock() {
        return Assembly.block(
                counts,
                idCount == ids.length ? ids : Arrays.copyOf(ids, idCount),
                words == planes.length ? planes : Arrays.copyOf(planes, words));
    }

    private void reserve(int moreIds, int moreWords) {
        if (idCount + moreIds > ids.length) {
            ids = Arrays.copyOf(ids, 2 * (idCount + moreIds));
        }
        if (words + moreWords > planes.length) {
            planes = Arrays.copyOf(planes, 2 * (words + moreWords));
        }
    }

    /** Checks that no cell's index lies past its brick's list of ids. */
    private void requireListed() throws FormatException {
        int word = 0;
        long past = 0;
        for (char count : counts) {
            int planeCount = Bricks.planesFor(count);
            if (count != 1 << planeCount) {
                for (int y = 0; y < EDGE; y++) {
                    // Compares 64 indices with the count at once, from the lowest bit up.
                    long atLeast = -1;
                    for (int p = 0; p < planeCount; p++) {
                        long plane = planes[word + p * EDGE + y];
                        atLeast = ((count >> p) & 1) != 0 ? plane & atLeast : plane | atLeast;
                    }
                    past |= atLeast;
                }
            }
            word += planeCount * EDGE;
        }
        require(past == 0, "a cell has an id that its brick does not list");
    }
}

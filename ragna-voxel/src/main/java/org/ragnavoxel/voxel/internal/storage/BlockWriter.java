package org.ragnavoxel.voxel.internal.storage;

import static org.ragnavoxel.voxel.internal.storage.Block.BRICKS;
import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.Arrays;

/**
 * Makes blocks out of their 512 bricks, which are added in the order of {@link Block#brickIndex}.
 * It keeps its buffers from one block to the next. For one thread at a time.
 */
public final class BlockWriter {
    private final char[] counts = new char[BRICKS];
    private char[] ids = new char[2 * BRICKS];
    private long[] planes = new long[EDGE * EDGE];
    private int bricks;
    private int idCount;
    private int words;

    /** Adds a brick as it is in a block. */
    public void copy(Block from, int brick) {
        int id = from.brickId(brick);
        if (id != MIXED) {
            reserve(1);
            ids[idCount] = (char) id;
            advance(1);
            return;
        }
        int count = from.idCount(brick);
        reserve(count);
        for (int index = 0, first = from.firstListed(brick); index < count; index++) {
            ids[idCount + index] = (char) from.listedId(first + index);
        }
        System.arraycopy(
                from.planes(),
                from.firstWord(brick),
                planes,
                words,
                Bricks.planesFor(count) * EDGE);
        advance(count);
    }

    /** Adds a brick from its list of ids, each of which some cell has, and its planes. */
    public void add(char[] listed, int count, long[] brickPlanes) {
        reserve(count);
        System.arraycopy(listed, 0, ids, idCount, count);
        System.arraycopy(brickPlanes, 0, planes, words, Bricks.planesFor(count) * EDGE);
        advance(count);
    }

    void add(BrickBuilder brick) {
        brick.compact();
        reserve(brick.idCount());
        brick.copyTo(ids, idCount, planes, words);
        advance(brick.idCount());
    }

    /** Returns the block, and starts the next. */
    public Block build() {
        Block block =
                Assembly.block(counts, Arrays.copyOf(ids, idCount), Arrays.copyOf(planes, words));
        reset();
        return block;
    }

    /** Drops the bricks added so far. */
    public void reset() {
        bricks = 0;
        idCount = 0;
        words = 0;
    }

    private void reserve(int count) {
        if (idCount + count > ids.length) {
            ids = Arrays.copyOf(ids, 2 * (idCount + count));
        }
        int needed = words + Bricks.planesFor(count) * EDGE;
        if (needed > planes.length) {
            planes = Arrays.copyOf(planes, 2 * needed);
        }
    }

    private void advance(int count) {
        counts[bricks++] = (char) count;
        idCount += count;
        words += Bricks.planesFor(count) * EDGE;
    }
}

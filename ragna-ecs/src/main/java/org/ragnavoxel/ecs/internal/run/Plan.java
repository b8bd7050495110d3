package org.ragnavoxel.ecs.internal.run;

import java.util.Arrays;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;

/**
 * The rows an iteration will visit, fixed at its start so that it never meets those it creates. A
 * step is a chunk's first rows, with a list of those that changed unless all of them count.
 */
public final class Plan {
    private int[] chunks = new int[8];
    private int[] rows = new int[8];
    private int[] matches = new int[8];

    /** Where each step's list starts in {@link #lists}, and then where the last one ends. */
    private int[] listStarts = new int[9];

    private int[] lists = {};
    private final long[] bits = new long[ArchetypeChunk.MAX_WORDS];
    private int size;

    public void clear() {
        size = 0;
    }

    public void add(ArchetypeChunk chunk, int rowCount, int match) {
        if (size == chunks.length) {
            chunks = Arrays.copyOf(chunks, size * 2);
            rows = Arrays.copyOf(rows, size * 2);
            matches = Arrays.copyOf(matches, size * 2);
            listStarts = Arrays.copyOf(listStarts, size * 2 + 1);
        }
        chunks[size] = chunk.id;
        rows[size] = rowCount;
        matches[size++] = match;
        listStarts[size] = listStarts[size - 1];
    }

    /** Adds a chunk if one of some slots has changed in it after a tick. */
    public void addChanged(ArchetypeChunk chunk, int rowCount, int match, int[] slots, long seen) {
        boolean any = false;
        for (int slot : slots) {
            if (chunk.allChangedAfter(slot, seen)) {
                add(chunk, rowCount, match);
                return;
            }
            any |= chunk.anyChangedAfter(slot, seen);
        }
        if (!any) {
            return;
        }
        for (int slot : slots) {
            chunk.collectChanges(slot, seen, bits);
        }
        int start = listStarts[size];
        int end = list(start, rowCount, chunk.archetype.capacity);
        if (end > start) {
            add(chunk, rowCount, match);
            listStarts[size] = end - start == rowCount ? start : end;
        }
    }

    public int size() {
        return size;
    }

    public int chunkId(int step) {
        return chunks[step];
    }

    public int rows(int step) {
        return rows[step];
    }

    /** How many of the rows a loop by entity takes. */
    public int entities(int step) {
        int listed = listed(step);
        return listed == 0 ? rows[step] : listed;
    }

    /** Which of the query's matching archetypes the chunk belongs to. */
    public int match(int step) {
        return matches[step];
    }

    /** The length of a step's list, or 0 if it has none. */
    int listed(int step) {
        return listStarts[step + 1] - listStarts[step];
    }

    int listedRow(int step, int number) {
        return lists[listStarts[step] + number];
    }

    void copyList(int step, int[] target) {
        System.arraycopy(lists, listStarts[step], target, 0, listed(step));
    }

    /** Turns the bits into a list of rows, clears them, and returns the list's end. */
    private int list(int start, int rowCount, int capacity) {
        if (lists.length < start + rowCount) {
            lists = Arrays.copyOf(lists, 2 * start + rowCount);
        }
        int end = start;
        for (int word = 0; word * Long.SIZE < capacity; word++) {
            for (long left = bits[word]; left != 0; left &= left - 1) {
                int row = word * Long.SIZE + Long.numberOfTrailingZeros(left);
                if (row < rowCount) {
                    lists[end++] = row;
                }
            }
            bits[word] = 0;
        }
        return end;
    }
}

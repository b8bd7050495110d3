package org.ragnavoxel.ecs.internal.run;

import java.util.Arrays;
import org.ragnavoxel.ecs.internal.storage.ArchetypeChunk;

/** The rows an iteration will visit, fixed at its start so that it never meets those it creates. */
public final class Plan {
    private int[] chunks = new int[8];
    private int[] rows = new int[8];
    private int[] matches = new int[8];
    private int size;

    public void clear() {
        size = 0;
    }

    public void add(ArchetypeChunk chunk, int rowCount, int match) {
        if (size == chunks.length) {
            chunks = Arrays.copyOf(chunks, size * 2);
            rows = Arrays.copyOf(rows, size * 2);
            matches = Arrays.copyOf(matches, size * 2);
        }
        chunks[size] = chunk.id;
        rows[size] = rowCount;
        matches[size++] = match;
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

    /** Which of the query's matching archetypes the chunk belongs to. */
    public int match(int step) {
        return matches[step];
    }
}

package org.ragnavoxel.storage;

import java.util.List;
import org.ragnavoxel.voxel.ChunkCoord;

/** What a check or a rescue found. Immutable. */
public final class SaveReport {
    private final int intactChunkCount;
    private final List<ChunkCoord> damagedChunks;
    private final List<String> problems;

    SaveReport(int intactChunkCount, List<ChunkCoord> damagedChunks, List<String> problems) {
        this.intactChunkCount = intactChunkCount;
        this.damagedChunks = List.copyOf(damagedChunks);
        this.problems = List.copyOf(problems);
    }

    /** Returns whether nothing was wrong. */
    public boolean isSound() {
        return problems.isEmpty();
    }

    /** Returns how many chunks can be read: in the checked save, or in the rescued one. */
    public int intactChunkCount() {
        return intactChunkCount;
    }

    /** Returns the chunks that cannot be read. */
    public List<ChunkCoord> damagedChunks() {
        return damagedChunks;
    }

    /** Returns a line for each damaged file or chunk, and for whatever else a rescue lost. */
    public List<String> problems() {
        return problems;
    }

    /** Returns the counts and the problems, in words that may change. */
    @Override
    public String toString() {
        return "%d chunks are intact and %d damaged"
                        .formatted(intactChunkCount, damagedChunks.size())
                + (isSound() ? "" : "\n" + String.join("\n", problems));
    }
}

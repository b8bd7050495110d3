package org.ragnavoxel.storage;

import java.util.List;
import org.ragnavoxel.voxel.ChunkCoord;

/** What a check or a rescue found. Immutable. */
public final class SaveReport {
    private final int intactChunks;
    private final List<ChunkCoord> damagedChunks;
    private final List<String> problems;

    SaveReport(int intactChunks, List<ChunkCoord> damagedChunks, List<String> problems) {
        this.intactChunks = intactChunks;
        this.damagedChunks = List.copyOf(damagedChunks);
        this.problems = List.copyOf(problems);
    }

    /** Returns whether nothing was wrong. */
    public boolean isSound() {
        return problems.isEmpty();
    }

    /** Returns how many chunks can be read: in the checked save, or in the rescued one. */
    public int intactChunks() {
        return intactChunks;
    }

    /** Returns the chunks that cannot. A rescue may get back some that a check lists. */
    public List<ChunkCoord> damagedChunks() {
        return damagedChunks;
    }

    /** Returns a line for each damaged file or chunk, and for whatever else a rescue lost. */
    public List<String> problems() {
        return problems;
    }

    @Override
    public String toString() {
        return "%d chunks are intact and %d damaged".formatted(intactChunks, damagedChunks.size())
                + (isSound() ? "" : "\n" + String.join("\n", problems));
    }
}

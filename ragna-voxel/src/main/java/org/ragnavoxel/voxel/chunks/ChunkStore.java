package org.ragnavoxel.voxel.chunks;

import java.util.List;
import java.util.Set;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * Keeps the chunks that a player has changed, which then take the place of generated ones. Workers
 * read from it while another writes, so it must be thread-safe; one write runs at a time.
 */
public interface ChunkStore {
    /** Returns a new store that keeps its chunks compressed on the Java heap. */
    static ChunkStore inMemory() {
        return new MemoryChunkStore();
    }

    /** Returns the places of the stored chunks, without waiting for a disk. */
    Set<ChunkCoord> chunks();

    /** Returns a stored chunk's cells at a level from the one that it was written at to 6. */
    VoxelVolume read(ChunkCoord coord, int level);

    /** Stores chunks in place of their earlier versions. If it throws, the caller tries again. */
    void write(List<Chunk> chunks);

    /** Returns how much heap the stored chunks take, which counts towards a streamer's budget. */
    default long memoryBytes() {
        return 0;
    }
}

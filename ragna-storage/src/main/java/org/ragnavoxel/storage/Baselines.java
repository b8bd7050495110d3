package org.ragnavoxel.storage;

import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.storage.internal.codec.Levels;
import org.ragnavoxel.storage.internal.codec.RecentChunks;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;

/** What is known in memory of the stored version of each chunk. Thread-safe. */
final class Baselines {
    /**
     * A game mostly holds the same blocks itself. A server has a large heap, and many chunks in
     * play.
     */
    private static final long KEPT_BYTES =
            Math.max(48 << 20, Runtime.getRuntime().maxMemory() / 32);

    private record Origin(WeakReference<VoxelVolume> cells, Object version) {}

    private record Kept(SoftReference<Levels> levels, long bytes, Object version) {}

    /**
     * The cells that each chunk was last written from or read into. Bulk reads are left out: even a
     * weak reference keeps cells through young collections.
     */
    private final Map<ChunkCoord, Origin> origins = new ConcurrentHashMap<>();

    private final RecentChunks<Kept> recent = new RecentChunks<>(KEPT_BYTES, Kept::bytes);

    void noteCells(ChunkCoord coord, VoxelVolume cells, ChunkEntry entry) {
        origins.put(coord, new Origin(new WeakReference<>(cells), entry.version()));
    }

    /** Returns whether an entry is known to hold these very cells. */
    boolean isStored(Chunk chunk, ChunkEntry entry) {
        Origin origin = origins.get(chunk.coord());
        return origin != null
                && origin.version.equals(entry.version())
                && origin.cells.refersTo(chunk.voxels());
    }

    void noteLevels(ChunkCoord coord, Levels levels, ChunkEntry entry) {
        recent.put(coord, new Kept(new SoftReference<>(levels), levels.bytes(), entry.version()));
    }

    /** Returns an entry's blocks if they were written lately. */
    @Nullable Levels levels(ChunkCoord coord, ChunkEntry entry) {
        Kept kept = recent.get(coord);
        return kept != null && kept.version.equals(entry.version()) ? kept.levels.get() : null;
    }

    /**
     * Lets go of a chunk's blocks. Their size leaves out the generated blocks and the coarse levels
     * that they share with a streamer, which would otherwise stay alive uncounted.
     */
    void forgetLevels(ChunkCoord coord) {
        recent.remove(coord);
    }

    void forget(ChunkCoord coord) {
        origins.remove(coord);
    }

    void clear() {
        origins.clear();
        recent.clear();
    }
}

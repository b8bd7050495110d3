package org.ragnavoxel.cells.internal;

import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/**
 * A chunk that is in the store. Jobs that want the same level of it at about one time share a read.
 */
public final class StoredChunk implements ChunkHandle {
    private final ChunkStore store;
    private final ChunkCoord coord;

    /** By level. A large save has many chunks that are never read. */
    private Map<Integer, WeakReference<Chunk>> lastRead = Map.of();

    public StoredChunk(ChunkStore store, ChunkCoord coord) {
        this.store = store;
        this.coord = coord;
    }

    @Override
    public ChunkCoord coord() {
        return coord;
    }

    @Override
    public synchronized Chunk atLevel(int level) {
        int stored = Math.min(level, Units.BLOCK_LEVEL);
        WeakReference<Chunk> known = lastRead.get(stored);
        Chunk chunk = known == null ? null : known.get();
        if (chunk == null) {
            chunk = Chunk.of(read(stored));
            lastRead = new HashMap<>(lastRead);
            lastRead.put(stored, new WeakReference<>(chunk));
        }
        return chunk;
    }

    private VoxelVolume read(int level) {
        try {
            VoxelVolume cells =
                    Objects.requireNonNull(store.read(coord, level), "it returned null");
            if (!cells.region().equals(Region.ofChunk(coord, level))) {
                throw new IllegalArgumentException("it returned " + cells.region());
            }
            return cells;
        } catch (UncheckedIOException e) {
            // It names the file or the chunk, and a game may want to catch it by its type.
            throw e;
        } catch (RuntimeException e) {
            throw new IllegalStateException(
                    "The chunk store failed to read %s at level %d: %s".formatted(coord, level, e),
                    e);
        }
    }

    @Override
    public boolean isFinerThan(Region region) {
        return true;
    }
}

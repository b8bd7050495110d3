package org.ragnavoxel.storage;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.ragnavoxel.storage.internal.codec.Payload;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;

/**
 * The cells that each chunk was last written from or read into, which need no second write. Bulk
 * reads are left out: even a weak reference keeps cells through young collections. Thread-safe.
 */
final class Origins {
    private record Origin(WeakReference<VoxelVolume> cells, int crc) {}

    private final Map<ChunkCoord, Origin> byPlace = new ConcurrentHashMap<>();

    void note(VoxelVolume cells, Payload payload) {
        byPlace.put(payload.coord(), new Origin(new WeakReference<>(cells), payload.crc()));
    }

    /** Returns whether a commit is known to hold these very cells. */
    boolean isStored(Chunk chunk, Head head) {
        Origin origin = byPlace.get(chunk.coord());
        Head.Entry stored = head.chunks().get(chunk.coord());
        return origin != null
                && stored != null
                && origin.crc == stored.crc()
                && origin.cells.refersTo(chunk.voxels());
    }
}

package org.ragnavoxel.voxel.chunks;

import java.util.Objects;
import org.ragnavoxel.voxel.ChunkCoord;

/**
 * Names a record: bytes that a store keeps for a chunk beside its voxels, such as its entities.
 * Immutable.
 *
 * @param kind tells the records of one chunk apart, in 1 to 255 characters. Those that begin with
 *     {@code ragnavoxel:} are the engine's.
 * @param coord the chunk, whose voxels need not be stored
 */
public record RecordKey(String kind, ChunkCoord coord) {
    /** Checks the kind. */
    public RecordKey {
        SaveBatch.requireName("The kind of a record", kind);
        Objects.requireNonNull(coord, "coord");
    }
}

package org.ragnavoxel.storage.internal.codec;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;

/** Names a chunk's record by its kind, or with no chunk a game's data by its name. */
public record ValueKey(String name, @Nullable ChunkCoord coord) {
    public static ValueKey ofData(String name) {
        return new ValueKey(name, null);
    }

    /** Returns it as messages name it. */
    public String describe() {
        return coord == null
                ? "data " + name
                : "record %s of chunk (%d, %d, %d)"
                        .formatted(name, coord.x(), coord.y(), coord.z());
    }
}

package org.ragnavoxel.net.internal.terrain;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;

/** What a client expects of one of its intentions, until the server's chunks have the result. */
final class Prediction {
    /** Those that it still lies over. */
    final Set<ChunkCoord> chunks;

    /** Makes it on one chunk. Making it a second time changes nothing. */
    final UnaryOperator<VoxelVolume> paint;

    /** What it changed when it was first shown. */
    final Map<ChunkCoord, BlockChanges> changes = new HashMap<>();

    /** Once it is accepted, the first version of each chunk that has its result. */
    @Nullable Map<ChunkCoord, Integer> versions;

    double answeredAt;
    Runnable whenRefused = () -> {};

    Prediction(Collection<ChunkCoord> chunks, UnaryOperator<VoxelVolume> paint) {
        this.chunks = new LinkedHashSet<>(chunks);
        this.paint = paint;
    }

    boolean isConfirmedIn(ChunkCoord chunk, int version) {
        return versions != null && version >= versions.getOrDefault(chunk, 0);
    }
}

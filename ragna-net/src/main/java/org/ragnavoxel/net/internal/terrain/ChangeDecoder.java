package org.ragnavoxel.net.internal.terrain;

import java.util.function.Function;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;

/** Rebuilds a change from a {@link ChangeRecipe}, on a worker, while all later frames wait. */
@FunctionalInterface
public interface ChangeDecoder {
    /**
     * Returns the change. If it throws, the chunks are repaired from the server.
     *
     * @param before gives the confirmed voxels of the chunks that change, and of those that the
     *     recipe also reads, and throws for any other
     */
    DecodedChange decode(byte[] bytes, Function<ChunkCoord, VoxelVolume> before);
}

package org.ragnavoxel.net.internal.terrain;

import java.util.List;
import org.ragnavoxel.voxel.VoxelVolume;

/** What a {@link ChangeDecoder} has rebuilt. */
@FunctionalInterface
public interface DecodedChange {
    /** Returns the new cells, which are pasted in order into the chunks that change. */
    List<VoxelVolume> blocks();

    /** The world has them from a version on. No subscriber has heard of them yet. */
    default void applied(long version) {}
}

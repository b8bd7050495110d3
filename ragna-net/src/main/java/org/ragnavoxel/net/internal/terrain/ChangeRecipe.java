package org.ragnavoxel.net.internal.terrain;

import java.util.Collection;
import java.util.List;
import org.ragnavoxel.net.internal.session.Peer;
import org.ragnavoxel.voxel.ChunkCoord;

/**
 * Bytes from which a {@link ChangeDecoder} rebuilds a change exactly. They go to each player who
 * has all its chunks in full detail, just as they were before it.
 */
@FunctionalInterface
public interface ChangeRecipe {
    byte[] bytes();

    /** Returns the chunks that the decoder reads besides those that change. */
    default Collection<ChunkCoord> alsoReads() {
        return List.of();
    }

    /** Returns whether a player can use the bytes. One who cannot gets plain voxels. */
    default boolean suits(Peer player) {
        return true;
    }

    /** The bytes have just been written to a player's world lane, as the change is heard. */
    default void sent(Peer player) {}
}

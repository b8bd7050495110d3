package org.ragnavoxel.net;

import java.util.function.Consumer;
import java.util.function.Function;
import org.ragnavoxel.ecs.Subscription;
import org.ragnavoxel.world.VoxelWorld;

/**
 * How a client follows its server's terrain, and a resource of {@code ClientPlugin}. On joining,
 * the engine's scene or streamer becomes a {@linkplain VoxelWorld#replicate replica}. For the
 * engine's thread.
 */
public interface ClientTerrain {
    /**
     * Sets what makes a scene or a streamer when the engine has none that fits the server's. The
     * result becomes the engine's terrain. Without it, such a server is refused with the cause.
     */
    void setFactory(Function<RemoteTerrain, ? extends VoxelWorld> factory);

    /**
     * Sets how far it asks to be sent changed chunks, from the next join on. By default that is
     * {@link TerrainRange#of} its streamer's settings, or of the default settings for a scene.
     */
    void setRange(TerrainRange range);

    /** Hears of each edit, undo or redo of this client that is refused, once it is taken back. */
    Subscription onRefusal(Consumer<EditRefusal> listener);

    /** Returns how many of its edits, undos and redos are predicted and not yet confirmed. */
    int unconfirmedEdits();
}

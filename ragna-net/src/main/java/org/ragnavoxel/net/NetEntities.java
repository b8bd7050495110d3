package org.ragnavoxel.net;

import org.ragnavoxel.ecs.Entity;

/**
 * The replication of a server's entities, and a resource of {@code ServerPlugin}. For the engine's
 * thread.
 */
public interface NetEntities {
    /** Returns the settings in force. */
    EntitySettings settings();

    /** Changes the settings, at any time. */
    void configure(EntitySettings settings);

    /**
     * Returns whether an entity has been sent to a player, and not taken back. The host has all.
     */
    boolean isKnownTo(NetPlayer player, Entity entity);
}

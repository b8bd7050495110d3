package org.ragnavoxel.net;

import java.util.Objects;

/**
 * The component of the entity that a player plays, on the server and on all clients.
 *
 * @param playerId the player's {@link NetPlayer#id}
 * @param name the player's {@link NetPlayer#name}
 */
public record Avatar(int playerId, String name) {
    /** Refuses null. */
    public Avatar {
        Objects.requireNonNull(name, "name");
    }
}

package org.ragnavoxel.net;

import java.util.Objects;

/**
 * The component that says whose an entity and its descendants are, for {@link Relevance#OWNER} and
 * {@link OwnerOnly}. An avatar has one. It stays on the server, and is saved if its entity is.
 *
 * @param identity that of {@link NetPlayer#identity}
 */
public record Owner(String identity) {
    /** Refuses null. */
    public Owner {
        Objects.requireNonNull(identity, "identity");
    }

    /** Returns the one that names a player. */
    public static Owner of(NetPlayer player) {
        return new Owner(player.identity());
    }
}

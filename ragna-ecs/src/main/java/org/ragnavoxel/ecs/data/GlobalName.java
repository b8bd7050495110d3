package org.ragnavoxel.ecs.data;

import java.util.Objects;

/**
 * The component by which a game finds an entity again that is {@linkplain Saved#ALWAYS_LOADED
 * always loaded}, such as the player. Having it makes an entity one of those. Immutable.
 *
 * @param name what the game calls it
 */
public record GlobalName(String name) {
    /** Refuses null. */
    public GlobalName {
        Objects.requireNonNull(name, "name");
    }
}

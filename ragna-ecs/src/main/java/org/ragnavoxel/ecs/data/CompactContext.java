package org.ragnavoxel.ecs.data;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;

/** What a {@link CompactCodec} needs to know of the two ends of a connection. */
public interface CompactContext {
    /** The id of {@link Entity#NONE}. */
    long NO_ENTITY = -1;

    /** Knows no entity, keeps nothing apart and trusts nothing. */
    CompactContext NONE = new CompactContext() {};

    /**
     * {@return what both ends call an entity, or {@link #NO_ENTITY}}
     *
     * @param entity a handle of this end
     */
    default long idOf(Entity entity) {
        return NO_ENTITY;
    }

    /**
     * {@return this end's handle for an id, or {@link Entity#NONE}}
     *
     * @param id any number that the other end has sent
     */
    default Entity entityOf(long id) {
        return Entity.NONE;
    }

    /** {@return whether numbers that are not finite may be read} */
    default boolean trusted() {
        return false;
    }

    /**
     * Hears of each collection, array or map before its items are written or read, and may throw to
     * refuse it. An item may take a single bit, so a limit on bytes is a loose one on objects.
     *
     * @param count its length
     */
    default void countItems(int count) {}

    /** {@return whether shared values with no asset id are written as their keys alone} */
    default boolean keepsApart() {
        return false;
    }

    /**
     * Hears of a value that has been written as its key. The other end needs it and its parts.
     *
     * @param value the value
     */
    default void keepApart(SharedValue value) {}

    /**
     * {@return the bytes of a value that was kept apart, or null if they have not come}
     *
     * @param key its {@link SharedValue#key}
     */
    default byte @Nullable [] findApart(long key) {
        return null;
    }
}

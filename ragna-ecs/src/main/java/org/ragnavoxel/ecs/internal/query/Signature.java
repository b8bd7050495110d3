package org.ragnavoxel.ecs.internal.query;

import org.jspecify.annotations.Nullable;

/**
 * How to call a callback.
 *
 * @param callback its interface, whose method is {@code apply} if it updates and else {@code
 *     accept}
 * @param entity the class of a first argument made from an index and a generation, if it takes one
 * @param updates whether its result replaces the first component
 */
public record Signature(Class<?> callback, @Nullable Class<?> entity, boolean updates) {
    static final int VARIANTS = 8;

    int variant(boolean listed) {
        return (entity == null ? 0 : 1) + (updates ? 2 : 0) + (listed ? 4 : 0);
    }
}

package org.ragnavoxel.ecs.internal.storage;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.ClassMap;

/** A sequence of classes that has been passed to {@code create}, as a node in a tree of them. */
final class Recipe {
    @Nullable Archetype archetype;

    /** The slot of each argument. */
    Slot[] slots = new Slot[0];

    private ClassMap<Recipe> longer = ClassMap.empty();

    Recipe then(Class<?> type) {
        Recipe next = longer.get(type);
        if (next == null) {
            next = new Recipe();
            longer = longer.with(type, next);
        }
        return next;
    }
}

package org.ragnavoxel.ecs.internal.storage;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.ClassMap;

/** A sequence of classes that has been passed to {@code create}, as a node in a tree of them. */
final class Recipe {
    @Nullable Archetype archetype;

    /** The slot of each argument. */
    Slot[] slots = new Slot[0];

    private ClassMap<Recipe> longer = ClassMap.empty();

    /** Whether the components are of exactly these classes, and the archetype is known. */
    boolean fits(@Nullable Object[] components) {
        if (components.length != slots.length) {
            return false;
        }
        for (int i = 0; i < slots.length; i++) {
            Object component = components[i];
            if (component == null || component.getClass() != slots[i].type) {
                return false;
            }
        }
        return archetype != null;
    }

    Recipe then(Class<?> type) {
        Recipe next = longer.get(type);
        if (next == null) {
            next = new Recipe();
            longer = longer.with(type, next);
        }
        return next;
    }
}

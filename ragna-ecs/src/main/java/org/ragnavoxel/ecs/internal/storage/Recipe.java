package org.ragnavoxel.ecs.internal.storage;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A sequence of classes that has been passed to {@code create}, and where each is stored. */
final class Recipe {
    final Archetype archetype;
    final int hash;

    /** The exact class of each argument, and its slot. */
    private final Class<?>[] classes;

    private final Slot[] slots;

    Recipe(Archetype archetype, Object[] components, Slot[] slots) {
        this.archetype = archetype;
        this.slots = slots;
        classes = Arrays.stream(components).map(Object::getClass).toArray(Class<?>[]::new);
        hash = hash(components);
    }

    static int hash(@Nullable Object[] components) {
        int hash = 0;
        for (Object component : components) {
            hash =
                    31 * hash
                            + System.identityHashCode(
                                    component == null ? null : component.getClass());
        }
        return hash;
    }

    boolean takes(@Nullable Object[] components) {
        if (components.length != classes.length) {
            return false;
        }
        for (int i = 0; i < classes.length; i++) {
            Object component = components[i];
            if (component == null || component.getClass() != classes[i]) {
                return false;
            }
        }
        return true;
    }

    /** Writes a new entity's row from components that it {@link #takes}. */
    void fill(Object[] components, int index, ArchetypeChunk chunk, int row) {
        for (int i = 0; i < slots.length; i++) {
            slots[i].write(chunk, row, components[i]);
        }
        chunk.setEntity(row, index);
    }
}

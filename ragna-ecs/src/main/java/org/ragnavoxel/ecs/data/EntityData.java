package org.ragnavoxel.ecs.data;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entity as plain data. Immutable.
 *
 * @param id what it is called
 * @param parent what its parent is called, or null if it has none
 * @param components its components
 */
public record EntityData(EntityId id, @Nullable EntityId parent, List<ComponentData> components) {
    /** Copies the list. */
    public EntityData {
        if (id.equals(EntityId.NONE)) {
            throw new IllegalArgumentException("No entity has the id NONE");
        }
        components = List.copyOf(components);
    }
}

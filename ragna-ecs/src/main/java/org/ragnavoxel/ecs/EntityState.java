package org.ragnavoxel.ecs;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An entity outside its world, as a {@link EntitySnapshot} gives it and {@code World.restore} takes
 * it. It is as immutable as its components.
 *
 * @param entity its handle
 * @param parent its parent's handle, or null if it has none
 * @param components its components, each of a different class
 */
public record EntityState(Entity entity, @Nullable Entity parent, List<Object> components) {
    /** Copies the list. */
    public EntityState {
        Objects.requireNonNull(entity, "entity");
        components = List.copyOf(components);
    }

    /**
     * {@return the component of a class, or null if there is none}
     *
     * @param <T> the component
     * @param type its class
     */
    public <T> @Nullable T find(Class<T> type) {
        for (Object component : components) {
            if (type.isInstance(component)) {
                return type.cast(component);
            }
        }
        return null;
    }
}

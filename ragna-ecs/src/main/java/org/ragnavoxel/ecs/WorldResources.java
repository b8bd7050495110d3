package org.ragnavoxel.ecs;

import java.util.Objects;
import java.util.Optional;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.entity.Resources;
import org.ragnavoxel.ecs.internal.run.Contexts;

/** The part of {@link World} that keeps resources. */
abstract sealed class WorldResources extends WorldObservers permits World {
    final Resources resources;

    WorldResources(Contexts contexts) {
        super(contexts);
        resources = new Resources(contexts);
    }

    /**
     * Makes an object the resource of its own class. The world never closes a resource.
     *
     * @param resource the object
     */
    public void setResource(Object resource) {
        resources.put(ComponentType.keyOf(Objects.requireNonNull(resource, "resource")), resource);
    }

    /**
     * Makes an object the resource of a class or interface. The world never closes a resource.
     *
     * @param <T> the resource
     * @param type what it will be asked for by
     * @param resource the object
     */
    public <T> void setResource(Class<T> type, T resource) {
        resources.put(type, resource);
    }

    /**
     * {@return a resource that has been set}
     *
     * @param <T> the resource
     * @param type what it was set under
     */
    public <T> T resource(Class<T> type) {
        return resources.require(type);
    }

    /**
     * {@return a resource, if it has been set}
     *
     * @param <T> the resource
     * @param type what it was set under
     */
    public <T> Optional<T> tryResource(Class<T> type) {
        return Optional.ofNullable(resources.find(type));
    }

    /**
     * Removes a resource.
     *
     * @param type what it was set under
     * @return whether there was one
     */
    public boolean removeResource(Class<?> type) {
        return resources.remove(type);
    }
}

package org.ragnavoxel.ecs;

/**
 * Reads one class of component from any entity, for loops that follow references between entities.
 * It does what {@link World#get} does, but the JIT can inline it into the caller, so a split
 * component that the caller does not keep need not be allocated. Use it on the threads that may use
 * its world. Only {@link World#lookup} makes one.
 *
 * @param <T> the component
 */
public abstract class Lookup<T> {
    Lookup() {}

    /**
     * {@return the component to read: a copy if it is split, and otherwise the object itself}
     *
     * @param entity an entity that has it
     */
    public abstract T get(Entity entity);
}

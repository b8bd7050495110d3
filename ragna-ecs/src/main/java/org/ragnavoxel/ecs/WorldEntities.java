package org.ragnavoxel.ecs;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.internal.entity.ComponentAccess;
import org.ragnavoxel.ecs.internal.entity.Entities;
import org.ragnavoxel.ecs.internal.entity.Hierarchy;
import org.ragnavoxel.ecs.internal.run.Contexts;
import org.ragnavoxel.ecs.internal.watch.Watchers;

/** The part of {@link World} that makes entities and reaches their components. */
abstract sealed class WorldEntities extends QueryFactory permits WorldHierarchy {
    final Contexts contexts;
    final Watchers watchers;
    final Hierarchy hierarchy = new Hierarchy();
    final ComponentAccess access;
    final Entities entities;
    private final Lookups lookups;

    WorldEntities(Contexts contexts) {
        this.contexts = contexts;
        watchers = new Watchers(contexts);
        access = new ComponentAccess(contexts);
        entities = new Entities(contexts, watchers, hierarchy, access);
        lookups = new Lookups(access);
    }

    /**
     * {@return a new entity} This is allowed during iteration.
     *
     * @param components its components, each of a different class
     */
    public Entity create(Object... components) {
        return Entity.ofBits(entities.create(components));
    }

    /**
     * {@return many new entities with equal components} They share the unsplit ones.
     *
     * @param count how many
     * @param components their components, each of a different class
     */
    public List<Entity> createMany(int count, Object... components) {
        return new EntityList(entities.createMany(count, components, _ -> {}));
    }

    /**
     * {@return many new entities, given values of their own a chunk at a time} This is the fastest
     * way to create. If the initialiser throws, the entities made so far remain.
     *
     * @param count how many
     * @param initialiser takes a view of the new rows alone, in the order of the result and before
     *     any observer sees them; it may not create entities itself, and its queries do not find
     *     these rows yet
     * @param components their components' first values, each of a different class
     */
    public List<Entity> createMany(
            int count, Consumer<ChunkView> initialiser, Object... components) {
        Objects.requireNonNull(initialiser, "initialiser");
        return new EntityList(
                entities.createMany(
                        count, components, visit -> ChunkView.show(visit, initialiser)));
    }

    /**
     * Destroys an entity and its descendants, children before their parents. During iteration, use
     * {@link World#commands()}.
     *
     * @param entity a living entity
     */
    public void destroy(Entity entity) {
        entities.destroy(entity.index(), entity.generation(), false);
    }

    /**
     * {@return whether an entity exists}
     *
     * @param entity any handle
     */
    public boolean alive(Entity entity) {
        return entities.alive(entity.index(), entity.generation());
    }

    /**
     * Adds a component, or replaces the one of its class. To add during iteration, use {@link
     * World#commands()}.
     *
     * @param entity a living entity
     * @param component the component
     */
    public void add(Entity entity, Object component) {
        entities.add(entity.index(), entity.generation(), component);
    }

    /**
     * Removes a component. During iteration, use {@link World#commands()}.
     *
     * @param entity a living entity
     * @param type the component's class
     * @return whether the entity had it
     */
    public boolean remove(Entity entity, Class<?> type) {
        return entities.remove(entity.index(), entity.generation(), type);
    }

    /**
     * {@return whether an entity has a component}
     *
     * @param entity a living entity
     * @param type the component's class
     */
    public boolean has(Entity entity, Class<?> type) {
        return access.has(entity.index(), entity.generation(), type);
    }

    /**
     * {@return a component to read: a copy if it is split, and otherwise the object itself}
     *
     * @param <T> the component
     * @param entity an entity that has it
     * @param type its class
     */
    @SuppressWarnings("unchecked")
    public <T> T get(Entity entity, Class<T> type) {
        return (T) access.get(entity.index(), entity.generation(), type);
    }

    /**
     * {@return what {@link #get} does, or nothing if the entity lacks the component}
     *
     * @param <T> the component
     * @param entity a living entity
     * @param type its class
     */
    public <T> Optional<T> tryGet(Entity entity, Class<T> type) {
        return has(entity, type) ? Optional.of(get(entity, type)) : Optional.empty();
    }

    /**
     * Replaces a component.
     *
     * @param entity an entity that has one of its class
     * @param component the new value
     */
    public void set(Entity entity, Object component) {
        access.set(entity.index(), entity.generation(), component);
    }

    /**
     * {@return an unsplit component to mutate} It counts as changed.
     *
     * @param <T> the component
     * @param entity an entity that has it
     * @param type its class
     * @throws IllegalArgumentException if the component is split
     */
    public <T> T ref(Entity entity, Class<T> type) {
        return type.cast(access.ref(entity.index(), entity.generation(), type));
    }

    /**
     * {@return the classes of an entity's components}
     *
     * @param entity a living entity
     */
    public List<Class<?>> componentTypes(Entity entity) {
        return Arrays.stream(access.slots(entity.index(), entity.generation()))
                .<Class<?>>map(slot -> slot.component.type)
                .toList();
    }

    /**
     * {@return an entity's components, each as {@code get} gives it}
     *
     * @param entity a living entity
     */
    public List<Object> components(Entity entity) {
        return componentTypes(entity).stream().<Object>map(type -> get(entity, type)).toList();
    }

    /**
     * {@return what reads one class of component in hot loops and in batches} It is cheap to ask
     * for again.
     *
     * @param <T> the component
     * @param type its class
     */
    public <T> Lookup<T> lookup(Class<T> type) {
        contexts.checkOpen();
        return lookups.of(Objects.requireNonNull(type, "type"));
    }
}

package org.ragnavoxel.ecs;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.entity.Entities;
import org.ragnavoxel.ecs.internal.entity.Resources;
import org.ragnavoxel.ecs.internal.run.Bookmarks;
import org.ragnavoxel.ecs.internal.run.Contexts;
import org.ragnavoxel.ecs.internal.storage.Storage;
import org.ragnavoxel.ecs.internal.watch.RemovalLog;
import org.ragnavoxel.ecs.internal.watch.RemovalLog.Reader;
import org.ragnavoxel.ecs.internal.watch.Watchers;

/**
 * Entities, their components, and resources.
 *
 * <p>Any object can be a component, and is found by its exact class. A record or a class whose
 * fields are all primitive is <em>split</em>: the world keeps its values, a column for each field,
 * and not the object. One with no fields is a tag. Anything else is <em>unsplit</em>, and the world
 * holds the object itself.
 *
 * <p>One thread at a time uses a world, except inside {@link Query#parallelForEachChunk} and
 * systems with declared {@link Access}; any thread may record {@link #commands()}. Whoever makes a
 * world closes it. A dead entity or a closed world gives an {@link IllegalStateException}, and a
 * missing component or resource a {@link NoSuchElementException}.
 */
public final class World extends QueryFactory implements AutoCloseable {
    final Contexts contexts;
    private final Watchers watchers;
    private final Entities entities;
    private final Lookups lookups;
    private final Resources resources;
    private final Commands commands = new Commands(this);

    /** Makes an empty world whose parallel work runs on the global job system. */
    public World() {
        this(new Contexts(new Storage(), null));
    }

    /**
     * Makes an empty world.
     *
     * @param jobs where its parallel work runs; the world does not close it
     */
    public World(JobSystem jobs) {
        this(new Contexts(new Storage(), Objects.requireNonNull(jobs, "jobs")));
    }

    private World(Contexts contexts) {
        this.contexts = contexts;
        watchers = new Watchers(contexts);
        entities = new Entities(contexts, watchers);
        lookups = new Lookups(entities);
        resources = new Resources(contexts);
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
     * Destroys an entity. During iteration, use {@link #commands()}.
     *
     * @param entity a living entity
     */
    public void destroy(Entity entity) {
        entities.destroy(entity.index(), entity.generation());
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
     * #commands()}.
     *
     * @param entity a living entity
     * @param component the component
     */
    public void add(Entity entity, Object component) {
        entities.add(entity.index(), entity.generation(), component);
    }

    /**
     * Removes a component. During iteration, use {@link #commands()}.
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
        return entities.has(entity.index(), entity.generation(), type);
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
        return (T) entities.get(entity.index(), entity.generation(), type);
    }

    /**
     * Replaces a component.
     *
     * @param entity an entity that has one of its class
     * @param component the new value
     */
    public void set(Entity entity, Object component) {
        entities.set(entity.index(), entity.generation(), component);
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
        return type.cast(entities.ref(entity.index(), entity.generation(), type));
    }

    /**
     * {@return a faster {@link #get} for one class of component} It is cheap to ask for again.
     *
     * @param <T> the component
     * @param type its class
     */
    public <T> Lookup<T> lookup(Class<T> type) {
        contexts.checkOpen();
        return lookups.of(Objects.requireNonNull(type, "type"));
    }

    /** {@return the queue of changes that wait for {@link #flush()}} */
    public Commands commands() {
        contexts.checkOpen();
        return commands;
    }

    /**
     * Applies the queued commands, and those that they queue in turn. If one throws, the later ones
     * stay queued. A {@link Scheduler} flushes after each stage.
     */
    public void flush() {
        contexts.checkIdle("flush", "What commands() holds is applied by a later flush.");
        contexts.main.commands.drain(commands::apply);
    }

    /**
     * Calls an observer whenever an entity has just gained a component, by its creation too.
     * Replacing a value does not count. An observer may do what a query's callback may.
     *
     * @param <T> the component
     * @param type its class
     * @param observer takes the entity and the component
     * @return the way to stop it
     */
    public <T> Subscription onAdd(Class<T> type, BiConsumer<Entity, ? super T> observer) {
        return subscribe(watchers.onAdd(type), type, observer);
    }

    /**
     * Calls an observer whenever an entity is about to lose a component, by its destruction too but
     * not when the world closes. If it throws, the entity stays as it was.
     *
     * @param <T> the component
     * @param type its class
     * @param observer takes the entity and the component
     * @return the way to stop it
     */
    public <T> Subscription onRemove(Class<T> type, BiConsumer<Entity, ? super T> observer) {
        return subscribe(watchers.onRemove(type), type, observer);
    }

    /**
     * {@return a reader of the entities that lose a component from now on} Inside a system it
     * continues from that system's last run, so it may be asked for anew each time. Elsewhere, keep
     * it. What a kept reader has not read stays in memory.
     *
     * @param type the component's class
     */
    public Removals removals(Class<?> type) {
        Bookmarks bookmarks = contexts.current().bookmarks;
        RemovalLog log = watchers.log(type);
        return new Removals(
                contexts,
                bookmarks == null
                        ? log.newReader()
                        : bookmarks.claim(log, Reader.class, log::newReader));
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

    /** {@return how many entities and how much memory the world holds} */
    public WorldStats stats() {
        contexts.checkOpen();
        Storage storage = contexts.storage;
        if (contexts.idle()) {
            storage.compact();
        }
        return new WorldStats(storage);
    }

    /**
     * {@return whether a query, an observer or a system with declared {@link Access} is running}
     * Until it ends, entities are destroyed and components added or removed through {@link
     * #commands}.
     */
    public boolean isIterating() {
        contexts.checkOpen();
        return !contexts.idle();
    }

    /**
     * {@return whether the calling thread is running a system with declared {@link Access}, or a
     * callback of a parallel query, of this world} Any thread may call it.
     */
    public boolean isInParallelWork() {
        return contexts.inStrand();
    }

    /** {@return whether the world has been closed} */
    public boolean isClosed() {
        return contexts.closed();
    }

    /** Frees the world's memory and drops its queued commands. Closing twice is harmless. */
    @Override
    public void close() {
        if (!contexts.closed()) {
            contexts.checkIdle("close the world", "Close it afterwards.");
            contexts.close();
            contexts.storage.close();
            resources.clear();
        }
    }

    private <T> Subscription subscribe(
            List<ObjLongConsumer<Object>> observers,
            Class<T> type,
            BiConsumer<Entity, ? super T> observer) {
        Objects.requireNonNull(observer, "observer");
        contexts.checkOpen();
        ObjLongConsumer<Object> entry =
                (component, handle) -> observer.accept(Entity.ofBits(handle), type.cast(component));
        observers.add(entry);
        return () -> observers.remove(entry);
    }
}

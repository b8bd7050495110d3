package org.ragnavoxel.ecs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.internal.component.ComponentType;
import org.ragnavoxel.ecs.internal.entity.Entities;
import org.ragnavoxel.ecs.internal.entity.Hierarchy;
import org.ragnavoxel.ecs.internal.entity.Reservations;
import org.ragnavoxel.ecs.internal.entity.Resources;
import org.ragnavoxel.ecs.internal.run.Bookmarks;
import org.ragnavoxel.ecs.internal.run.Claim;
import org.ragnavoxel.ecs.internal.run.CommandBuffer;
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
 * systems with declared {@link Access}. A thread that calls while another changes or iterates the
 * world gets an {@link IllegalStateException}. Any thread may record {@link #commands()} and use
 * resources. Whoever makes a world closes it. A dead entity or a closed world gives an {@link
 * IllegalStateException}, and a missing component or resource a {@link NoSuchElementException}.
 */
public final class World extends QueryFactory implements AutoCloseable {
    final Contexts contexts;
    private final Watchers watchers;
    private final Hierarchy hierarchy = new Hierarchy();
    private final Entities entities;
    private final Reservations reservations;
    private final Lookups lookups;
    private final Resources resources;
    private final Deque<Runnable> closeListeners = new ConcurrentLinkedDeque<>();
    private final Commands commands = new Commands(this);

    /** Made once, since a frame flushes dozens of times. */
    private final CommandBuffer.Handler applyCommand = commands::apply;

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
        entities = new Entities(contexts, watchers, hierarchy);
        reservations = new Reservations(contexts, watchers, entities, hierarchy);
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
     * Destroys an entity and its descendants, children before their parents. During iteration, use
     * {@link #commands()}.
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
     * {@return the classes of an entity's components}
     *
     * @param entity a living entity
     */
    public List<Class<?>> componentTypes(Entity entity) {
        return Arrays.stream(entities.slots(entity.index(), entity.generation()))
                .<Class<?>>map(slot -> slot.component.type)
                .toList();
    }

    /**
     * {@return an entity's components, each as {@link #get} gives it}
     *
     * @param entity a living entity
     */
    public List<Object> components(Entity entity) {
        return componentTypes(entity).stream().<Object>map(type -> get(entity, type)).toList();
    }

    /**
     * Makes one entity the last child of another, so that it is destroyed with it. During
     * iteration, use {@link #commands()}.
     *
     * @param child a living entity, which leaves any other parent
     * @param parent a living entity
     * @throws IllegalArgumentException if the parent is the child or one of its descendants
     */
    public void setParent(Entity child, Entity parent) {
        entities.setParent(child.index(), child.generation(), parent.index(), parent.generation());
    }

    /**
     * Takes an entity from its parent. During iteration, use {@link #commands()}.
     *
     * @param child a living entity
     * @return whether it had one
     */
    public boolean removeParent(Entity child) {
        return entities.removeParent(child.index(), child.generation());
    }

    /**
     * {@return an entity's parent, if it has one}
     *
     * @param entity a living entity
     */
    public Optional<Entity> parent(Entity entity) {
        int parent = hierarchy.parent(indexOf(entity));
        return parent == Hierarchy.NONE ? Optional.empty() : Optional.of(entityAt(parent));
    }

    /**
     * {@return an entity's children in a new list, in the order they were attached}
     *
     * @param entity a living entity
     */
    public List<Entity> children(Entity entity) {
        List<Entity> children = new ArrayList<>();
        for (int child = hierarchy.firstChild(indexOf(entity));
                child != Hierarchy.NONE;
                child = hierarchy.nextSibling(child)) {
            children.add(entityAt(child));
        }
        return children;
    }

    /**
     * {@return an entity and its descendants in a new list, depth first and parents before their
     * children}
     *
     * @param root a living entity
     */
    public List<Entity> subtree(Entity root) {
        List<Entity> all = new ArrayList<>();
        for (int at = indexOf(root); at != Hierarchy.NONE; at = hierarchy.next(at, root.index())) {
            all.add(entityAt(at));
        }
        return all;
    }

    /**
     * {@return a handle that components can refer to before its entity exists} It is not alive
     * until {@link #restore} takes it.
     */
    public Entity reserve() {
        return Entity.ofBits(reservations.reserve());
    }

    /**
     * {@return whether a handle waits for {@link #restore}} So does that of an entity which is
     * saved but not loaded.
     *
     * @param entity any handle
     */
    public boolean isReserved(Entity entity) {
        return reservations.isReserved(entity.bits());
    }

    /**
     * Gives up a reserved handle, which then stays dead.
     *
     * @param entity any handle
     * @return whether it was reserved
     */
    public boolean release(Entity entity) {
        return reservations.release(entity.bits());
    }

    /**
     * Does what {@link #destroy} does, but leaves the handles reserved, so that references to these
     * entities hold again once they are restored.
     *
     * @param entity a living entity
     */
    public void suspend(Entity entity) {
        entities.destroy(entity.index(), entity.generation(), true);
    }

    /**
     * Creates entities under reserved handles: all of them, or none if one is refused. Observers
     * are called once all exist. This is allowed during iteration, but not in parallel work.
     *
     * @param states the entities; a parent is alive already, or comes before its children
     */
    public void restore(List<EntityState> states) {
        long[] handles = new long[states.size()];
        long[] parents = new long[handles.length];
        Object[][] components = new Object[handles.length][];
        int i = 0;
        for (EntityState state : states) {
            handles[i] = state.entity().bits();
            parents[i] = Objects.requireNonNullElse(state.parent(), Entity.NONE).bits();
            components[i++] = state.components().toArray();
        }
        reservations.restore(handles, parents, components);
    }

    /**
     * {@return a copy of some entities and their descendants, for another thread to read} It cannot
     * be taken in parallel work.
     *
     * @param chooses whether having a component of a class puts an entity into the snapshot
     * @param copiers gives null for a class of component to leave out, and otherwise what makes an
     *     unsplit one safe from later changes, such as the identity for an immutable one
     */
    public EntitySnapshot snapshot(
            Predicate<Class<?>> chooses,
            Function<Class<?>, @Nullable UnaryOperator<Object>> copiers) {
        Claim claim = contexts.claim();
        try {
            contexts.checkNotParallel("take a snapshot");
            contexts.main.storeAll();
            contexts.hold(contexts.main);
            try {
                return new EntitySnapshot(contexts.storage, hierarchy, chooses, copiers);
            } finally {
                contexts.release(contexts.main);
            }
        } finally {
            claim.exit();
        }
    }

    /**
     * Makes the world belong to the calling thread. From then on, any other thread that reads,
     * changes or iterates it outside the world's own parallel work gets an exception at once, and
     * not only when two meet. A later call on another thread moves the world there.
     */
    public void confine() {
        contexts.confine();
    }

    /**
     * Lets the calling thread use the world in place of its own, which may never run again, as a
     * shutdown hook must. That thread is made to wait meanwhile, and gets no exception. It may have
     * stopped inside a system or an iteration.
     *
     * @param action what to do with the world
     * @return false if the action was not run, because that thread is at work in the world just now
     */
    public boolean borrow(Runnable action) {
        return contexts.borrow(action);
    }

    /**
     * Calls a listener when the world is about to close, while it is still whole. The newest
     * listener is called first.
     *
     * @param listener the listener; the world closes even if it throws
     * @return the way to stop it
     */
    public Subscription onClose(Runnable listener) {
        contexts.checkOpen();
        closeListeners.add(listener);
        return () -> closeListeners.remove(listener);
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
        Claim claim = contexts.claim();
        try {
            contexts.checkIdle("flush", "What commands() holds is applied by a later flush.");
            contexts.main.commands.drain(applyCommand);
        } finally {
            claim.exit();
        }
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
        Claim claim = contexts.claim();
        try {
            Bookmarks bookmarks = contexts.current().bookmarks;
            RemovalLog log = watchers.log(type);
            return new Removals(
                    contexts,
                    bookmarks == null
                            ? log.newReader()
                            : bookmarks.claim(log, Reader.class, log::newReader));
        } finally {
            claim.exit();
        }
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
        Claim claim = contexts.claim();
        try {
            contexts.checkOpen();
            Storage storage = contexts.storage;
            if (contexts.idle()) {
                storage.compact();
            }
            return new WorldStats(storage);
        } finally {
            claim.exit();
        }
    }

    /**
     * {@return whether a query, an observer or a system with declared {@link Access} is running}
     * Until it ends, entities are destroyed and components added or removed through {@link
     * #commands}.
     */
    public boolean isIterating() {
        contexts.checkReader();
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
            Claim claim = contexts.claim();
            try {
                contexts.checkIdle("close the world", "Close it afterwards.");
                try {
                    tellOfClosing();
                } finally {
                    contexts.close();
                    contexts.storage.close();
                    resources.clear();
                }
            } finally {
                claim.exit();
            }
        }
    }

    @Override
    World world() {
        return this;
    }

    private void tellOfClosing() {
        if (!closeListeners.isEmpty()) {
            try {
                closeListeners.removeLast().run();
            } finally {
                tellOfClosing();
            }
        }
    }

    private int indexOf(Entity living) {
        var _ = entities.slots(living.index(), living.generation());
        return living.index();
    }

    private Entity entityAt(int index) {
        return Entity.ofBits(contexts.storage.entities.handleOf(index));
    }

    private <T> Subscription subscribe(
            List<ObjLongConsumer<Object>> observers,
            Class<T> type,
            BiConsumer<Entity, ? super T> observer) {
        Objects.requireNonNull(observer, "observer");
        contexts.checkReader();
        ObjLongConsumer<Object> entry =
                (component, handle) -> observer.accept(Entity.ofBits(handle), type.cast(component));
        observers.add(entry);
        return () -> observers.remove(entry);
    }
}

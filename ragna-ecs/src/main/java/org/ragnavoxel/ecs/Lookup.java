package org.ragnavoxel.ecs;

import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import org.ragnavoxel.ecs.internal.storage.Prefetch;

/**
 * Reads one class of component from any entity, for loops that follow references between entities.
 * The JIT can inline {@link #get} into the caller, so a split component that the caller does not
 * keep need not be allocated. Use it on the threads that may use its world. Only {@code
 * World.lookup} makes one.
 *
 * @param <T> the component
 */
public abstract class Lookup<T> {
    /** Their cache lines must stay in the cache until they are read. */
    private static final int BATCH = 256;

    /** It holds nothing between calls, nor while a callback runs. */
    private static final ThreadLocal<Prefetch> SCRATCH = ThreadLocal.withInitial(Prefetch::new);

    Lookup() {}

    /**
     * {@return the component to read: a copy if it is split, and otherwise the object itself}
     *
     * @param entity an entity that has it
     */
    public abstract T get(Entity entity);

    /**
     * Reads the component of many entities, in their order. It does what a loop of {@link #get}
     * does, but fetches hundreds of entities from memory side by side, which is faster in a world
     * that does not fit the cache.
     *
     * @param entities the {@link Entity#bits} of entities that have it when their turn comes
     * @param count how many of them to read, from the first
     * @param action takes the component and the entity's place in the array; it may change the
     *     world
     */
    public final void forEach(long[] entities, int count, ObjIntConsumer<? super T> action) {
        Objects.checkFromIndexSize(0, count, entities.length);
        Objects.requireNonNull(action, "action");
        Prefetch batch = SCRATCH.get();
        for (int from = 0; from < count; ) {
            int to = from + Math.min(BATCH, count - from);
            prefetch(entities, from, to, batch);
            read(entities, from, to, action);
            from = to;
        }
    }

    /**
     * Reads the component of many entities, as {@link #forEach(long[], int, ObjIntConsumer)} does.
     *
     * @param entities entities that have it when their turn comes
     * @param action takes the component and the entity's place in the list; it may change the world
     */
    public final void forEach(List<Entity> entities, ObjIntConsumer<? super T> action) {
        long[] handles = entities.stream().mapToLong(Entity::bits).toArray();
        forEach(handles, handles.length, action);
    }

    abstract void prefetch(long[] entities, int from, int to, Prefetch batch);

    private void read(long[] entities, int from, int to, ObjIntConsumer<? super T> action) {
        for (int i = from; i < to; i++) {
            action.accept(get(Entity.ofBits(entities[i])), i);
        }
    }
}

package org.ragnavoxel.ecs;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.query.QueryShape;

/**
 * A query that passes three components to its callbacks. Use it on the threads that may use its
 * world.
 *
 * @param <A> the first component
 * @param <B> the second component
 * @param <C> the third component
 */
public final class Query3<A, B extends @Nullable Object, C extends @Nullable Object>
        extends Query<Query3<A, B, C>> {
    Query3(World world, QueryShape shape) {
        super(world, shape);
    }

    @Override
    Query3<A, B, C> reshaped(QueryShape narrower) {
        return new Query3<>(world, narrower);
    }

    /**
     * {@return this query with one more component, which is null for entities that lack it}
     *
     * @param <D> the component
     * @param type its class
     */
    public <D> Query4<A, B, C, @Nullable D> optional(Class<D> type) {
        return new Query4<>(world, shape.then(QueryShape.Role.OPTIONAL, type));
    }

    /**
     * Visits each matching entity.
     *
     * @param action takes the entity's components
     */
    public void forEach(Each.Of3<A, B, C> action) {
        walkRows(Each.Of3.class, false, false, action);
    }

    /**
     * Visits each matching entity.
     *
     * @param action takes the entity and its components
     */
    public void forEach(Each.Of4<Entity, A, B, C> action) {
        walkRows(Each.Of4.class, true, false, action);
    }

    /**
     * Replaces the first component of each matching entity.
     *
     * @param action takes the entity's components, and gives the new value
     */
    public void update(Update.Of3<A, B, C, A> action) {
        walkRows(Update.Of3.class, false, true, action);
    }

    /**
     * Replaces the first component of each matching entity.
     *
     * @param action takes the entity and its components, and gives the new value
     */
    public void update(Update.Of4<Entity, A, B, C, A> action) {
        walkRows(Update.Of4.class, true, true, action);
    }

    /**
     * {@return what {@code forEach} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity's components
     */
    public QueryLoop forEachLoop(Each.Of3<A, B, C> action) {
        return rowLoop(Each.Of3.class, false, false, action);
    }

    /**
     * {@return what {@code forEach} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity and its components
     */
    public QueryLoop forEachLoop(Each.Of4<Entity, A, B, C> action) {
        return rowLoop(Each.Of4.class, true, false, action);
    }

    /**
     * {@return what {@code update} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity's components, and gives the new value
     */
    public QueryLoop updateLoop(Update.Of3<A, B, C, A> action) {
        return rowLoop(Update.Of3.class, false, true, action);
    }

    /**
     * {@return what {@code update} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity and its components, and gives the new value
     */
    public QueryLoop updateLoop(Update.Of4<Entity, A, B, C, A> action) {
        return rowLoop(Update.Of4.class, true, true, action);
    }
}

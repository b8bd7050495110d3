package org.ragnavoxel.ecs;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.query.QueryShape;

/**
 * A query that passes two components to its callbacks. Use it on the threads that may use its
 * world.
 *
 * @param <A> the first component
 * @param <B> the second component
 */
public final class Query2<A, B extends @Nullable Object> extends Query<Query2<A, B>> {
    Query2(World world, QueryShape shape) {
        super(world, shape);
    }

    @Override
    Query2<A, B> reshaped(QueryShape narrower) {
        return new Query2<>(world, narrower);
    }

    /**
     * {@return this query with one more component, which is null for entities that lack it}
     *
     * @param <C> the component
     * @param type its class
     */
    public <C> Query3<A, B, @Nullable C> optional(Class<C> type) {
        return new Query3<>(world, shape.then(QueryShape.Role.OPTIONAL, type));
    }

    /**
     * Visits each matching entity.
     *
     * @param action takes the entity's components
     */
    public void forEach(Each.Of2<A, B> action) {
        walkRows(Each.Of2.class, false, false, action);
    }

    /**
     * Visits each matching entity.
     *
     * @param action takes the entity and its components
     */
    public void forEach(Each.Of3<Entity, A, B> action) {
        walkRows(Each.Of3.class, true, false, action);
    }

    /**
     * Replaces the first component of each matching entity.
     *
     * @param action takes the entity's components, and gives the new value
     */
    public void update(Update.Of2<A, B, A> action) {
        walkRows(Update.Of2.class, false, true, action);
    }

    /**
     * Replaces the first component of each matching entity.
     *
     * @param action takes the entity and its components, and gives the new value
     */
    public void update(Update.Of3<Entity, A, B, A> action) {
        walkRows(Update.Of3.class, true, true, action);
    }

    /**
     * {@return what {@code forEach} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity's components
     */
    public QueryLoop forEachLoop(Each.Of2<A, B> action) {
        return rowLoop(Each.Of2.class, false, false, action);
    }

    /**
     * {@return what {@code forEach} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity and its components
     */
    public QueryLoop forEachLoop(Each.Of3<Entity, A, B> action) {
        return rowLoop(Each.Of3.class, true, false, action);
    }

    /**
     * {@return what {@code update} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity's components, and gives the new value
     */
    public QueryLoop updateLoop(Update.Of2<A, B, A> action) {
        return rowLoop(Update.Of2.class, false, true, action);
    }

    /**
     * {@return what {@code update} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity and its components, and gives the new value
     */
    public QueryLoop updateLoop(Update.Of3<Entity, A, B, A> action) {
        return rowLoop(Update.Of3.class, true, true, action);
    }
}

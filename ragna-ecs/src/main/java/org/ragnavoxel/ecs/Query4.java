package org.ragnavoxel.ecs;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.query.QueryShape;

/**
 * A query that passes four components to its callbacks. Use it on the threads that may use its
 * world.
 *
 * @param <A> the first component
 * @param <B> the second component
 * @param <C> the third component
 * @param <D> the fourth component
 */
public final class Query4<
                A,
                B extends @Nullable Object,
                C extends @Nullable Object,
                D extends @Nullable Object>
        extends Query<Query4<A, B, C, D>> {
    Query4(World world, QueryShape shape) {
        super(world, shape);
    }

    @Override
    Query4<A, B, C, D> reshaped(QueryShape narrower) {
        return new Query4<>(world, narrower);
    }

    /**
     * {@return this query with one more component, which is null for entities that lack it}
     *
     * @param <E> the component
     * @param type its class
     */
    public <E> Query5<A, B, C, D, @Nullable E> optional(Class<E> type) {
        return new Query5<>(world, shape.then(QueryShape.Role.OPTIONAL, type));
    }

    /**
     * Visits each matching entity.
     *
     * @param action takes the entity's components
     */
    public void forEach(Each.Of4<A, B, C, D> action) {
        walkRows(Each.Of4.class, false, false, action);
    }

    /**
     * Visits each matching entity.
     *
     * @param action takes the entity and its components
     */
    public void forEach(Each.Of5<Entity, A, B, C, D> action) {
        walkRows(Each.Of5.class, true, false, action);
    }

    /**
     * Replaces the first component of each matching entity.
     *
     * @param action takes the entity's components, and gives the new value
     */
    public void update(Update.Of4<A, B, C, D, A> action) {
        walkRows(Update.Of4.class, false, true, action);
    }

    /**
     * Replaces the first component of each matching entity.
     *
     * @param action takes the entity and its components, and gives the new value
     */
    public void update(Update.Of5<Entity, A, B, C, D, A> action) {
        walkRows(Update.Of5.class, true, true, action);
    }

    /**
     * {@return what {@code forEach} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity's components
     */
    public QueryLoop forEachLoop(Each.Of4<A, B, C, D> action) {
        return rowLoop(Each.Of4.class, false, false, action);
    }

    /**
     * {@return what {@code forEach} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity and its components
     */
    public QueryLoop forEachLoop(Each.Of5<Entity, A, B, C, D> action) {
        return rowLoop(Each.Of5.class, true, false, action);
    }

    /**
     * {@return what {@code update} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity's components, and gives the new value
     */
    public QueryLoop updateLoop(Update.Of4<A, B, C, D, A> action) {
        return rowLoop(Update.Of4.class, false, true, action);
    }

    /**
     * {@return what {@code update} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity and its components, and gives the new value
     */
    public QueryLoop updateLoop(Update.Of5<Entity, A, B, C, D, A> action) {
        return rowLoop(Update.Of5.class, true, true, action);
    }
}

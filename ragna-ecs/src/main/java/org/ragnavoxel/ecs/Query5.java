package org.ragnavoxel.ecs;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.query.QueryShape;

/**
 * A query that passes five components to its callbacks. Use it on the threads that may use its
 * world.
 *
 * @param <A> the first component
 * @param <B> the second component
 * @param <C> the third component
 * @param <D> the fourth component
 * @param <E> the fifth component
 */
public final class Query5<
                A,
                B extends @Nullable Object,
                C extends @Nullable Object,
                D extends @Nullable Object,
                E extends @Nullable Object>
        extends Query<Query5<A, B, C, D, E>> {
    Query5(World world, QueryShape shape) {
        super(world, shape);
    }

    @Override
    Query5<A, B, C, D, E> reshaped(QueryShape narrower) {
        return new Query5<>(world, narrower);
    }

    /**
     * {@return this query with one more component, which is null for entities that lack it}
     *
     * @param <F> the component
     * @param type its class
     */
    public <F> Query6<A, B, C, D, E, @Nullable F> optional(Class<F> type) {
        return new Query6<>(world, shape.then(QueryShape.Role.OPTIONAL, type));
    }

    /**
     * Visits each matching entity.
     *
     * @param action takes the entity's components
     */
    public void forEach(Each.Of5<A, B, C, D, E> action) {
        walkRows(Each.Of5.class, false, false, action);
    }

    /**
     * Visits each matching entity.
     *
     * @param action takes the entity and its components
     */
    public void forEach(Each.Of6<Entity, A, B, C, D, E> action) {
        walkRows(Each.Of6.class, true, false, action);
    }

    /**
     * Replaces the first component of each matching entity.
     *
     * @param action takes the entity's components, and gives the new value
     */
    public void update(Update.Of5<A, B, C, D, E, A> action) {
        walkRows(Update.Of5.class, false, true, action);
    }

    /**
     * Replaces the first component of each matching entity.
     *
     * @param action takes the entity and its components, and gives the new value
     */
    public void update(Update.Of6<Entity, A, B, C, D, E, A> action) {
        walkRows(Update.Of6.class, true, true, action);
    }

    /**
     * {@return what {@code forEach} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity's components
     */
    public QueryLoop forEachLoop(Each.Of5<A, B, C, D, E> action) {
        return rowLoop(Each.Of5.class, false, false, action);
    }

    /**
     * {@return what {@code forEach} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity and its components
     */
    public QueryLoop forEachLoop(Each.Of6<Entity, A, B, C, D, E> action) {
        return rowLoop(Each.Of6.class, true, false, action);
    }

    /**
     * {@return what {@code update} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity's components, and gives the new value
     */
    public QueryLoop updateLoop(Update.Of5<A, B, C, D, E, A> action) {
        return rowLoop(Update.Of5.class, false, true, action);
    }

    /**
     * {@return what {@code update} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity and its components, and gives the new value
     */
    public QueryLoop updateLoop(Update.Of6<Entity, A, B, C, D, E, A> action) {
        return rowLoop(Update.Of6.class, true, true, action);
    }
}

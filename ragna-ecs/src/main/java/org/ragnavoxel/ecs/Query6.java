package org.ragnavoxel.ecs;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.query.QueryShape;

/**
 * A query that passes six components to its callbacks. Use it on the threads that may use its
 * world.
 *
 * @param <A> the first component
 * @param <B> the second component
 * @param <C> the third component
 * @param <D> the fourth component
 * @param <E> the fifth component
 * @param <F> the sixth component
 */
public final class Query6<
                A,
                B extends @Nullable Object,
                C extends @Nullable Object,
                D extends @Nullable Object,
                E extends @Nullable Object,
                F extends @Nullable Object>
        extends Query<Query6<A, B, C, D, E, F>> {
    Query6(World world, QueryShape shape) {
        super(world, shape);
    }

    @Override
    Query6<A, B, C, D, E, F> reshaped(QueryShape narrower) {
        return new Query6<>(world, narrower);
    }

    /**
     * Visits each matching entity.
     *
     * @param action takes the entity's components
     */
    public void forEach(Each.Of6<A, B, C, D, E, F> action) {
        walkRows(Each.Of6.class, false, false, action);
    }

    /**
     * Visits each matching entity.
     *
     * @param action takes the entity and its components
     */
    public void forEach(Each.Of7<Entity, A, B, C, D, E, F> action) {
        walkRows(Each.Of7.class, true, false, action);
    }

    /**
     * Replaces the first component of each matching entity.
     *
     * @param action takes the entity's components, and gives the new value
     */
    public void update(Update.Of6<A, B, C, D, E, F, A> action) {
        walkRows(Update.Of6.class, false, true, action);
    }

    /**
     * Replaces the first component of each matching entity.
     *
     * @param action takes the entity and its components, and gives the new value
     */
    public void update(Update.Of7<Entity, A, B, C, D, E, F, A> action) {
        walkRows(Update.Of7.class, true, true, action);
    }

    /**
     * {@return what {@code forEach} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity's components
     */
    public QueryLoop forEachLoop(Each.Of6<A, B, C, D, E, F> action) {
        return rowLoop(Each.Of6.class, false, false, action);
    }

    /**
     * {@return what {@code forEach} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity and its components
     */
    public QueryLoop forEachLoop(Each.Of7<Entity, A, B, C, D, E, F> action) {
        return rowLoop(Each.Of7.class, true, false, action);
    }

    /**
     * {@return what {@code update} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity's components, and gives the new value
     */
    public QueryLoop updateLoop(Update.Of6<A, B, C, D, E, F, A> action) {
        return rowLoop(Update.Of6.class, false, true, action);
    }

    /**
     * {@return what {@code update} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity and its components, and gives the new value
     */
    public QueryLoop updateLoop(Update.Of7<Entity, A, B, C, D, E, F, A> action) {
        return rowLoop(Update.Of7.class, true, true, action);
    }
}

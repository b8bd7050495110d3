package org.ragnavoxel.ecs;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.query.QueryShape;

/**
 * A query that passes one component to its callbacks. Use it on the threads that may use its world.
 *
 * @param <A> the first component
 */
public final class Query1<A> extends Query<Query1<A>> {
    Query1(World world, QueryShape shape) {
        super(world, shape);
    }

    @Override
    Query1<A> reshaped(QueryShape narrower) {
        return new Query1<>(world, narrower);
    }

    /**
     * {@return this query with one more component, which is null for entities that lack it}
     *
     * @param <B> the component
     * @param type its class
     */
    public <B> Query2<A, @Nullable B> optional(Class<B> type) {
        return new Query2<>(world, shape.then(QueryShape.Role.OPTIONAL, type));
    }

    /**
     * Visits each matching entity.
     *
     * @param action takes the entity's component
     */
    public void forEach(Each.Of1<A> action) {
        walkRows(Each.Of1.class, false, false, action);
    }

    /**
     * Visits each matching entity.
     *
     * @param action takes the entity and its component
     */
    public void forEach(Each.Of2<Entity, A> action) {
        walkRows(Each.Of2.class, true, false, action);
    }

    /**
     * Replaces the first component of each matching entity.
     *
     * @param action takes the entity's component, and gives the new value
     */
    public void update(Update.Of1<A, A> action) {
        walkRows(Update.Of1.class, false, true, action);
    }

    /**
     * Replaces the first component of each matching entity.
     *
     * @param action takes the entity and its component, and gives the new value
     */
    public void update(Update.Of2<Entity, A, A> action) {
        walkRows(Update.Of2.class, true, true, action);
    }

    /**
     * {@return what {@code forEach} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity's component
     */
    public QueryLoop forEachLoop(Each.Of1<A> action) {
        return rowLoop(Each.Of1.class, false, false, action);
    }

    /**
     * {@return what {@code forEach} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity and its component
     */
    public QueryLoop forEachLoop(Each.Of2<Entity, A> action) {
        return rowLoop(Each.Of2.class, true, false, action);
    }

    /**
     * {@return what {@code update} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity's component, and gives the new value
     */
    public QueryLoop updateLoop(Update.Of1<A, A> action) {
        return rowLoop(Update.Of1.class, false, true, action);
    }

    /**
     * {@return what {@code update} does, as a loop for {@link Scheduler#addLoop}}
     *
     * @param action takes the entity and its component, and gives the new value
     */
    public QueryLoop updateLoop(Update.Of2<Entity, A, A> action) {
        return rowLoop(Update.Of2.class, true, true, action);
    }
}

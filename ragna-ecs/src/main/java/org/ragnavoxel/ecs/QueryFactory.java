package org.ragnavoxel.ecs;

import org.ragnavoxel.ecs.internal.query.QueryShape;
import org.ragnavoxel.ecs.internal.query.QueryShape.Role;

/** The part of {@link World} that makes queries: one method for each number of components. */
abstract sealed class QueryFactory permits WorldEntities {
    private final QueryShape shapes = new QueryShape();

    abstract World world();

    /**
     * {@return the entities that have a component}
     *
     * @param <A> the first component
     * @param a its class
     */
    public <A> Query1<A> query(Class<A> a) {
        return new Query1<>(world(), shapes.then(Role.REQUIRED, a));
    }

    /**
     * {@return the entities that have two components}
     *
     * @param <A> the first component
     * @param <B> the second component
     * @param a the class of the first
     * @param b the class of the second
     */
    public <A, B> Query2<A, B> query(Class<A> a, Class<B> b) {
        return new Query2<>(world(), query(a).shape.then(Role.REQUIRED, b));
    }

    /**
     * {@return the entities that have three components}
     *
     * @param <A> the first component
     * @param <B> the second component
     * @param <C> the third component
     * @param a the class of the first
     * @param b the class of the second
     * @param c the class of the third
     */
    public <A, B, C> Query3<A, B, C> query(Class<A> a, Class<B> b, Class<C> c) {
        return new Query3<>(world(), query(a, b).shape.then(Role.REQUIRED, c));
    }

    /**
     * {@return the entities that have four components}
     *
     * @param <A> the first component
     * @param <B> the second component
     * @param <C> the third component
     * @param <D> the fourth component
     * @param a the class of the first
     * @param b the class of the second
     * @param c the class of the third
     * @param d the class of the fourth
     */
    public <A, B, C, D> Query4<A, B, C, D> query(Class<A> a, Class<B> b, Class<C> c, Class<D> d) {
        return new Query4<>(world(), query(a, b, c).shape.then(Role.REQUIRED, d));
    }

    /**
     * {@return the entities that have five components}
     *
     * @param <A> the first component
     * @param <B> the second component
     * @param <C> the third component
     * @param <D> the fourth component
     * @param <E> the fifth component
     * @param a the class of the first
     * @param b the class of the second
     * @param c the class of the third
     * @param d the class of the fourth
     * @param e the class of the fifth
     */
    public <A, B, C, D, E> Query5<A, B, C, D, E> query(
            Class<A> a, Class<B> b, Class<C> c, Class<D> d, Class<E> e) {
        return new Query5<>(world(), query(a, b, c, d).shape.then(Role.REQUIRED, e));
    }

    /**
     * {@return the entities that have six components}
     *
     * @param <A> the first component
     * @param <B> the second component
     * @param <C> the third component
     * @param <D> the fourth component
     * @param <E> the fifth component
     * @param <F> the sixth component
     * @param a the class of the first
     * @param b the class of the second
     * @param c the class of the third
     * @param d the class of the fourth
     * @param e the class of the fifth
     * @param f the class of the sixth
     */
    public <A, B, C, D, E, F> Query6<A, B, C, D, E, F> query(
            Class<A> a, Class<B> b, Class<C> c, Class<D> d, Class<E> e, Class<F> f) {
        return new Query6<>(world(), query(a, b, c, d, e).shape.then(Role.REQUIRED, f));
    }
}

package org.ragnavoxel.ecs;

import org.jspecify.annotations.Nullable;

/**
 * The callbacks of a query's {@code forEach}, by their number of arguments. They run on the thread
 * that calls it.
 */
public final class Each {
    private Each() {}

    /**
     * A callback with one argument.
     *
     * @param <A> the first argument
     */
    @FunctionalInterface
    public interface Of1<A> {
        /**
         * Handles one entity.
         *
         * @param a the first argument
         */
        void accept(A a);
    }

    /**
     * A callback with two arguments.
     *
     * @param <A> the first argument
     * @param <B> the second argument
     */
    @FunctionalInterface
    public interface Of2<A, B extends @Nullable Object> {
        /**
         * Handles one entity.
         *
         * @param a the first argument
         * @param b the second argument
         */
        void accept(A a, B b);
    }

    /**
     * A callback with three arguments.
     *
     * @param <A> the first argument
     * @param <B> the second argument
     * @param <C> the third argument
     */
    @FunctionalInterface
    public interface Of3<A, B extends @Nullable Object, C extends @Nullable Object> {
        /**
         * Handles one entity.
         *
         * @param a the first argument
         * @param b the second argument
         * @param c the third argument
         */
        void accept(A a, B b, C c);
    }

    /**
     * A callback with four arguments.
     *
     * @param <A> the first argument
     * @param <B> the second argument
     * @param <C> the third argument
     * @param <D> the fourth argument
     */
    @FunctionalInterface
    public interface Of4<
            A, B extends @Nullable Object, C extends @Nullable Object, D extends @Nullable Object> {
        /**
         * Handles one entity.
         *
         * @param a the first argument
         * @param b the second argument
         * @param c the third argument
         * @param d the fourth argument
         */
        void accept(A a, B b, C c, D d);
    }

    /**
     * A callback with five arguments.
     *
     * @param <A> the first argument
     * @param <B> the second argument
     * @param <C> the third argument
     * @param <D> the fourth argument
     * @param <E> the fifth argument
     */
    @FunctionalInterface
    public interface Of5<
            A,
            B extends @Nullable Object,
            C extends @Nullable Object,
            D extends @Nullable Object,
            E extends @Nullable Object> {
        /**
         * Handles one entity.
         *
         * @param a the first argument
         * @param b the second argument
         * @param c the third argument
         * @param d the fourth argument
         * @param e the fifth argument
         */
        void accept(A a, B b, C c, D d, E e);
    }

    /**
     * A callback with six arguments.
     *
     * @param <A> the first argument
     * @param <B> the second argument
     * @param <C> the third argument
     * @param <D> the fourth argument
     * @param <E> the fifth argument
     * @param <F> the sixth argument
     */
    @FunctionalInterface
    public interface Of6<
            A,
            B extends @Nullable Object,
            C extends @Nullable Object,
            D extends @Nullable Object,
            E extends @Nullable Object,
            F extends @Nullable Object> {
        /**
         * Handles one entity.
         *
         * @param a the first argument
         * @param b the second argument
         * @param c the third argument
         * @param d the fourth argument
         * @param e the fifth argument
         * @param f the sixth argument
         */
        void accept(A a, B b, C c, D d, E e, F f);
    }

    /**
     * A callback with seven arguments.
     *
     * @param <A> the first argument
     * @param <B> the second argument
     * @param <C> the third argument
     * @param <D> the fourth argument
     * @param <E> the fifth argument
     * @param <F> the sixth argument
     * @param <G> the seventh argument
     */
    @FunctionalInterface
    public interface Of7<
            A,
            B extends @Nullable Object,
            C extends @Nullable Object,
            D extends @Nullable Object,
            E extends @Nullable Object,
            F extends @Nullable Object,
            G extends @Nullable Object> {
        /**
         * Handles one entity.
         *
         * @param a the first argument
         * @param b the second argument
         * @param c the third argument
         * @param d the fourth argument
         * @param e the fifth argument
         * @param f the sixth argument
         * @param g the seventh argument
         */
        void accept(A a, B b, C c, D d, E e, F f, G g);
    }
}

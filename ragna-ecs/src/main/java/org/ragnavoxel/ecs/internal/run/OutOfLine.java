package org.ragnavoxel.ecs.internal.run;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Calls a method in a way that the JIT cannot inline. C2 has a budget for each method that it
 * compiles. If a game's callback spends it on fetching columns, the accessors in the loop that
 * follows stay calls, and the loop runs twenty times slower. Nor does it inline a method that has
 * grown large by inlining its own rare paths.
 *
 * @param <T> the method's class
 * @param <A> its first argument; a second is a {@code long}
 * @param <R> its result
 */
public final class OutOfLine<T, A, R> {
    private static final MethodType ERASED =
            MethodType.genericMethodType(2).appendParameterTypes(long.class);

    /** In an array, whose cells the JIT never takes for constants. */
    private final MethodHandle[] method;

    public OutOfLine(
            MethodHandles.Lookup owner, String name, Class<?> result, Class<?>... arguments) {
        try {
            MethodType type = MethodType.methodType(result, arguments);
            MethodHandle found = owner.findVirtual(owner.lookupClass(), name, type);
            if (arguments.length == 1) {
                found = MethodHandles.dropArguments(found, 2, long.class);
            }
            method = new MethodHandle[] {found.asType(ERASED)};
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError(name, missing);
        }
    }

    public R call(T receiver, A argument) {
        return call(receiver, argument, 0);
    }

    @SuppressWarnings("unchecked")
    public R call(T receiver, A argument, long number) {
        try {
            return (R) (Object) method[0].invokeExact((Object) receiver, (Object) argument, number);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }
}

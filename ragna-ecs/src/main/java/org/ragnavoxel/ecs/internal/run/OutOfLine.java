package org.ragnavoxel.ecs.internal.run;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Calls a method of one argument in a way that the JIT cannot inline. C2 has a budget for each
 * method that it compiles. If a game's callback spends it on fetching columns, the accessors in the
 * loop that follows stay calls, and the loop runs twenty times slower.
 *
 * @param <T> the method's class
 * @param <A> its argument
 * @param <R> its result
 */
public final class OutOfLine<T, A, R> {
    /** In an array, whose cells the JIT never takes for constants. */
    private final MethodHandle[] method;

    public OutOfLine(MethodHandles.Lookup owner, String name, Class<?> result, Class<?> argument) {
        try {
            MethodType type = MethodType.methodType(result, argument);
            MethodHandle found = owner.findVirtual(owner.lookupClass(), name, type);
            method = new MethodHandle[] {found.asType(MethodType.genericMethodType(2))};
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError(name, missing);
        }
    }

    @SuppressWarnings("unchecked")
    public R call(T receiver, A argument) {
        try {
            return (R) (Object) method[0].invokeExact((Object) receiver, (Object) argument);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }
}

package org.ragnavoxel.ecs.internal.component;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.internal.component.HotTypes.Hot;

/**
 * Calls a method so that the JIT inlines it only where the {@link Hot} is a constant. C2 inlines no
 * method that it has already compiled into more than 2,500 bytes. With these calls between them,
 * the steps of {@code get} and {@code set} each stay small when compiled alone, and join in the
 * game's loop.
 *
 * @param handles a handle for each number, in a list whose cells are constants to the JIT
 */
public record HotCall(List<MethodHandle> handles) {
    /**
     * Takes a method of the lookup's class with the parameters {@code (Hot, Object, long, int)}.
     */
    public static HotCall of(MethodHandles.Lookup owner, String name, Class<?> result) {
        return of(owner, name, name, result);
    }

    /**
     * Takes a second method for unlisted classes. A branch in the caller would not do: the JIT
     * inlines little on a side that is rarely taken, even for a class that always takes it.
     */
    public static HotCall of(
            MethodHandles.Lookup owner, String listed, String unlisted, Class<?> result) {
        List<MethodHandle> handles =
                new ArrayList<>(Collections.nCopies(HotTypes.MAX, find(owner, listed, result)));
        handles.add(find(owner, unlisted, result));
        return new HotCall(List.copyOf(handles));
    }

    private static MethodHandle find(MethodHandles.Lookup owner, String name, Class<?> result) {
        try {
            MethodType type =
                    MethodType.methodType(result, Hot.class, Object.class, long.class, int.class);
            return owner.findVirtual(owner.lookupClass(), name, type)
                    .asType(
                            type.changeReturnType(Object.class)
                                    .insertParameterTypes(0, Object.class));
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError(name, missing);
        }
    }

    public Object call(Object receiver, Hot hot, @Nullable Object value, long wide, int narrow) {
        try {
            return (Object)
                    handles.get(hot.number()).invokeExact(receiver, hot, value, wide, narrow);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }
}

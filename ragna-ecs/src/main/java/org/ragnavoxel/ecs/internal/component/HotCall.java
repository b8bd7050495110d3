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
 * Calls some steps so that the JIT inlines them only where the {@link Hot} is a constant. C2
 * inlines no method that it has already compiled into more than 2,500 bytes, and a whole {@code
 * get} or {@code set} has more once all its branches have been taken. So they are steps which stay
 * small when compiled alone, and join in the game's loop.
 *
 * @param handles a handle for each number, in a list whose cells are constants to the JIT
 */
public record HotCall(List<MethodHandle> handles) {
    private static final MethodType ERASED =
            MethodType.methodType(
                    Object.class, Object.class, Hot.class, Object.class, long.class, int.class);

    /**
     * Takes methods of the lookup's class with the parameters {@code (Hot, Object, long, int)}: one
     * for unlisted classes, and the steps for listed ones, of which the last has the result. A
     * branch in the caller would not do: the JIT inlines little on a side that is rarely taken,
     * even for a class that always takes it.
     */
    public static HotCall of(
            MethodHandles.Lookup owner, Class<?> result, String unlisted, String... steps) {
        MethodHandle listed = find(owner, steps[steps.length - 1], result);
        for (int i = steps.length - 2; i >= 0; i--) {
            listed = MethodHandles.foldArguments(listed, find(owner, steps[i], void.class));
        }
        List<MethodHandle> handles =
                new ArrayList<>(Collections.nCopies(HotTypes.MAX, listed.asType(ERASED)));
        handles.add(find(owner, unlisted, result).asType(ERASED));
        return new HotCall(List.copyOf(handles));
    }

    private static MethodHandle find(MethodHandles.Lookup owner, String name, Class<?> result) {
        try {
            return owner.findVirtual(
                    owner.lookupClass(),
                    name,
                    ERASED.dropParameterTypes(0, 1).changeReturnType(result));
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError(name, missing);
        }
    }

    /** Returns what a handle threw, to be thrown on. An error is thrown here. */
    static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException known ? known : new IllegalStateException(thrown);
    }

    public Object call(Object receiver, Hot hot, @Nullable Object value, long wide, int narrow) {
        try {
            return (Object)
                    handles.get(hot.number()).invokeExact(receiver, hot, value, wide, narrow);
        } catch (Throwable thrown) {
            throw unchecked(thrown);
        }
    }
}

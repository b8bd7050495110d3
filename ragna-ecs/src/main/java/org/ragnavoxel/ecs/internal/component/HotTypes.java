package org.ragnavoxel.ecs.internal.component;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the codecs of the components that are read and written most, in a way that the JIT works
 * out while it compiles a caller whose class is a constant. It then inlines the codec, and the
 * component is never allocated. It does that for no hash table and no {@link ClassValue}.
 *
 * <p>This is a chain of tests, each followed by a call site that leads to the next. Only the last
 * site ever changes, so a new link discards no code that was compiled for an earlier one.
 */
public final class HotTypes {
    /** A longer chain makes {@code World.get} too large to inline. It also keeps these classes. */
    public static final int MAX = 32;

    private static final MethodHandle IS = isHandle();
    private static final MutableCallSite FIRST = new MutableCallSite(answer(null));
    private static final MethodHandle FIND = FIRST.dynamicInvoker();

    private static MutableCallSite last = FIRST;
    private static int count;

    /** A record, since the JIT takes a record's fields for constants. Numbers are below MAX. */
    public record Hot(int number, Codec codec, boolean mutable) {}

    private HotTypes() {}

    public static @Nullable Hot find(Class<?> type) {
        try {
            return (Hot) FIND.invokeExact(type);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }

    /** Links a split component, if there is room. */
    static synchronized void add(ComponentType component) {
        if (count < MAX && find(component.type) == null) {
            Hot hot = new Hot(count++, Objects.requireNonNull(component.codec), component.mutable);
            MutableCallSite next = new MutableCallSite(answer(null));
            last.setTarget(
                    MethodHandles.guardWithTest(
                            IS.bindTo(component.type), answer(hot), next.dynamicInvoker()));
            last = next;
        }
    }

    private static MethodHandle answer(@Nullable Hot hot) {
        return MethodHandles.dropArguments(MethodHandles.constant(Hot.class, hot), 0, Class.class);
    }

    static boolean is(Class<?> linked, Class<?> type) {
        return linked == type;
    }

    private static MethodHandle isHandle() {
        try {
            MethodType type = MethodType.methodType(boolean.class, Class.class, Class.class);
            return MethodHandles.lookup().findStatic(HotTypes.class, "is", type);
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError("is", missing);
        }
    }
}

package org.ragnavoxel.ecs.internal.component;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.Collections;
import java.util.List;

/**
 * Finds the codecs of the components that are read and written most, in a way that the JIT works
 * out while it compiles a caller whose class is a constant. It then inlines the codec, and the
 * component is never allocated. It does that for no hash table and no {@link ClassValue}.
 *
 * <p>This is a chain of tests, each followed by a call site that leads to the next. Only the last
 * site ever changes, so a new link discards no code that was compiled for an earlier one. The tests
 * are method handles, which the JIT inlines even before it has a profile of them.
 */
public final class HotTypes {
    /** The JIT follows a chain for fewer than 29 links, so there are two. */
    private static final int CHAIN = 16;

    /** Each link takes some of a caller's budget for inlining, and keeps its class loaded. */
    public static final int MAX = 2 * CHAIN;

    private static final MethodHandle READ = codecMethod("read", Object.class);
    private static final MethodHandle WRITE = codecMethod("write", void.class, Object.class);
    private static final Hot UNLISTED = new Hot(MAX, Void.class, READ, WRITE, false);
    private static final MethodHandle IS = handle("is", boolean.class, Class.class, Class.class);
    private static final MutableCallSite FIRST = new MutableCallSite(answer(UNLISTED));
    private static final MutableCallSite SECOND = new MutableCallSite(answer(UNLISTED));

    /**
     * Copies of one handle. Picked by a bit of the class, it is a constant only if the class is, so
     * no other caller has the chains inlined and grows too large to be inlined itself.
     */
    private static final List<MethodHandle> SEARCH = List.copyOf(Collections.nCopies(3, search()));

    private static MutableCallSite last = FIRST;
    private static int count;

    /**
     * A record, since the JIT takes a record's fields for constants. The codec's methods are
     * handles, which it inlines only where this is a constant, and never by a profile.
     */
    public record Hot(
            int number, Class<?> type, MethodHandle reader, MethodHandle writer, boolean mutable) {
        /** False for the answer that stands for all other classes, whose number is MAX. */
        public boolean isListed() {
            return number < MAX;
        }

        /** As {@link Codec#read}, if it is listed. */
        public Object read(MemorySegment memory, long offset, int capacity, int row) {
            try {
                return (Object) reader.invokeExact(memory, offset, capacity, row);
            } catch (Throwable thrown) {
                throw HotCall.unchecked(thrown);
            }
        }

        /** As {@link Codec#write}, if it is listed. */
        public void write(MemorySegment memory, long offset, int capacity, int row, Object value) {
            try {
                writer.invokeExact(memory, offset, capacity, row, value);
            } catch (Throwable thrown) {
                throw HotCall.unchecked(thrown);
            }
        }
    }

    private HotTypes() {}

    public static Hot find(Class<?> type) {
        try {
            return (Hot) SEARCH.get(type.getModifiers() & 1).invokeExact(type);
        } catch (Throwable thrown) {
            throw HotCall.unchecked(thrown);
        }
    }

    /** Links a split component, if there is room. */
    static synchronized void add(ComponentType component) {
        if (count < MAX && !find(component.type).isListed()) {
            Hot hot =
                    new Hot(
                            count,
                            component.type,
                            READ.bindTo(component.codec),
                            WRITE.bindTo(component.codec),
                            component.mutable);
            MutableCallSite next = new MutableCallSite(answer(UNLISTED));
            last.setTarget(
                    MethodHandles.guardWithTest(
                            IS.bindTo(component.type), answer(hot), next.dynamicInvoker()));
            last = ++count == CHAIN ? SECOND : next;
        }
    }

    static boolean is(Class<?> linked, Class<?> type) {
        return linked == type;
    }

    @SuppressWarnings("ReferenceEquality")
    static boolean found(Hot hot) {
        return hot != UNLISTED;
    }

    /** Asks the first chain, and then the second if that has no answer. */
    private static MethodHandle search() {
        MethodHandle either =
                MethodHandles.guardWithTest(
                        handle("found", boolean.class, Hot.class),
                        MethodHandles.dropArguments(
                                MethodHandles.identity(Hot.class), 1, Class.class),
                        MethodHandles.dropArguments(SECOND.dynamicInvoker(), 0, Hot.class));
        return MethodHandles.foldArguments(either, FIRST.dynamicInvoker());
    }

    private static MethodHandle answer(Hot hot) {
        return MethodHandles.dropArguments(MethodHandles.constant(Hot.class, hot), 0, Class.class);
    }

    private static MethodHandle codecMethod(String name, Class<?> result, Class<?>... last) {
        MethodType type =
                MethodType.methodType(
                        result, MemorySegment.class, long.class, int.class, int.class);
        try {
            return MethodHandles.lookup()
                    .findVirtual(Codec.class, name, type.appendParameterTypes(last));
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError(name, missing);
        }
    }

    private static MethodHandle handle(String name, Class<?> result, Class<?>... parameters) {
        try {
            return MethodHandles.lookup()
                    .findStatic(HotTypes.class, name, MethodType.methodType(result, parameters));
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError(name, missing);
        }
    }
}

package org.ragnavoxel.core.internal.os;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Optional;

/** A function of the C library that returns an {@code int}, for calls that are made seldom. */
final class Libc {
    private final String name;
    private final MethodHandle handle;

    private Libc(String name, MethodHandle handle) {
        this.name = name;
        this.handle = handle;
    }

    /** Returns nothing if the system has no such function, or the JVM denies native access. */
    @SuppressWarnings("restricted")
    static Optional<Libc> find(
            String name, List<MemoryLayout> parameters, Linker.Option... options) {
        var signature = FunctionDescriptor.of(JAVA_INT, parameters.toArray(MemoryLayout[]::new));
        Linker linker = Linker.nativeLinker();
        try {
            return linker.defaultLookup()
                    .find(name)
                    .map(at -> new Libc(name, linker.downcallHandle(at, signature, options)));
        } catch (IllegalCallerException _) {
            return Optional.empty();
        }
    }

    int call(Object... arguments) {
        try {
            return (int) handle.invokeWithArguments(arguments);
        } catch (Throwable failure) {
            throw new IllegalStateException(name + " could not be called", failure);
        }
    }
}

package org.ragnavoxel.core.internal.os;

import static java.lang.foreign.ValueLayout.ADDRESS;

import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The code that native libraries run when the process exits, after the JVM's shutdown hooks. */
public final class ExitHandlers {
    private ExitHandlers() {}

    /**
     * Has the process end without that code, with the same status. The GNU C library calls the
     * newest handler first and passes it the status, so {@code _exit} itself serves as one. With
     * another C library this does nothing.
     */
    public static void skip() {
        Libc.find("on_exit", List.of(ADDRESS, ADDRESS))
                .ifPresent(
                        onExit ->
                                onExit.call(
                                        Linker.nativeLinker().defaultLookup().findOrThrow("_exit"),
                                        MemorySegment.NULL));
    }
}

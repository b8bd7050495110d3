package org.ragnavoxel.core.internal.memory;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.System.Logger.Level;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/**
 * Asks Linux to back memory with 2 MiB pages, which most distributions do only on request. That
 * saves 511 of 512 page faults, and most misses of the TLB in random access.
 */
final class HugePages {
    static final long BYTES = 2 << 20;

    private static final int MADV_HUGEPAGE = 14;
    private static final System.Logger LOG = System.getLogger(HugePages.class.getName());
    private static final @Nullable MethodHandle MADVISE = findMadvise();

    private HugePages() {}

    /** The memory works the same whether or not the system agrees. */
    static void request(MemorySegment memory) {
        try {
            if (MADVISE != null
                    && (int) MADVISE.invokeExact(memory, memory.byteSize(), MADV_HUGEPAGE) != 0) {
                LOG.log(Level.DEBUG, "The system has no transparent huge pages");
            }
        } catch (Throwable failure) {
            throw new IllegalStateException("madvise could not be called", failure);
        }
    }

    @SuppressWarnings("restricted")
    private static @Nullable MethodHandle findMadvise() {
        if (!"Linux".equals(System.getProperty("os.name")) || !NativeMemory.usesJemalloc()) {
            return null;
        }
        Linker linker = Linker.nativeLinker();
        FunctionDescriptor signature =
                FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT);
        return linker.defaultLookup()
                .find("madvise")
                .map(address -> linker.downcallHandle(address, signature))
                .orElse(null);
    }
}

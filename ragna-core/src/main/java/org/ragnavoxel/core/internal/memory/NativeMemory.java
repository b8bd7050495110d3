package org.ragnavoxel.core.internal.memory;

import java.lang.System.Logger.Level;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.jemalloc.JEmalloc;
import org.ragnavoxel.core.internal.os.NativeCache;

/** Takes memory from jemalloc, or from the JDK on a platform for which jemalloc is not shipped. */
public final class NativeMemory {
    private static final boolean JEMALLOC = loadJemalloc();

    private NativeMemory() {}

    static boolean usesJemalloc() {
        return JEMALLOC;
    }

    /**
     * Returns uninitialised memory that the arena frees. The size is a multiple of the alignment.
     */
    @SuppressWarnings("restricted")
    public static MemorySegment allocate(Arena arena, long bytes, long alignment) {
        if (!JEMALLOC) {
            return arena.allocate(bytes, alignment);
        }
        long address = JEmalloc.nje_aligned_alloc(alignment, bytes);
        if (address == 0) {
            throw new OutOfMemoryError("Could not allocate " + bytes + " bytes of native memory");
        }
        try {
            return MemorySegment.ofAddress(address)
                    .reinterpret(bytes, arena, _ -> JEmalloc.nje_free(address));
        } catch (RuntimeException refused) {
            JEmalloc.nje_free(address);
            throw refused;
        }
    }

    /** All memory, for as long as the arena lives, if native access is known to work. */
    @SuppressWarnings("restricted")
    static @Nullable MemorySegment addressSpace(Arena arena) {
        return JEMALLOC ? MemorySegment.NULL.reinterpret(Long.MAX_VALUE, arena, null) : null;
    }

    private static boolean loadJemalloc() {
        try {
            NativeCache.prepareLwjgl();
            JEmalloc.nje_free(JEmalloc.nje_malloc(1));
            return true;
        } catch (LinkageError | RuntimeException missing) {
            System.getLogger(NativeMemory.class.getName())
                    .log(Level.DEBUG, "jemalloc did not load; using the JDK's allocator", missing);
            return false;
        }
    }
}

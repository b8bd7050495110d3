package org.ragnavoxel.core.internal.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Reaches a native block through one constant segment of all memory, whose checks the JIT removes.
 * The caller must keep to the block's bounds, and know that no thread can free it meanwhile.
 * Without native access, the block's own segment serves.
 */
public final class Unchecked {
    private static final @Nullable MemorySegment ALL = NativeMemory.addressSpace(Arena.global());

    private Unchecked() {}

    /** The segment of all memory, or null without native access. */
    public static @Nullable MemorySegment all() {
        return ALL;
    }

    /** The segment to use. Ask in the method that has the loop, so that it is a constant there. */
    public static MemorySegment segment(MemorySegment block) {
        return ALL == null ? block : ALL;
    }

    /** Where a block starts in {@link #segment}. */
    public static long base(MemorySegment block) {
        return ALL == null ? 0 : block.address();
    }
}

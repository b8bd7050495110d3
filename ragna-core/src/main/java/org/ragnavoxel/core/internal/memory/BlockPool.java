package org.ragnavoxel.core.internal.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Equal blocks of native memory, cut from slabs that live until the pool closes. One thread at a
 * time takes and returns blocks; any thread may use them, and gets an exception after the close.
 */
public final class BlockPool implements AutoCloseable {
    private static final long FIRST_SLAB_BYTES = 128 << 10;
    private static final long MAX_SLAB_BYTES = HugePages.BYTES;

    private final Arena arena = Arena.ofShared();
    private final ArrayDeque<MemorySegment> free = new ArrayDeque<>();
    private final @Nullable MemorySegment addressSpace = NativeMemory.addressSpace(arena);
    private final int blockBytes;
    private long reservedBytes;

    /** The block size is a power of two, no larger than the first slab. */
    public BlockPool(int blockBytes) {
        this.blockBytes = blockBytes;
    }

    /** Returns a block, aligned to its size, with arbitrary contents. */
    public MemorySegment take() {
        if (free.isEmpty()) {
            long bytes = Math.clamp(reservedBytes, FIRST_SLAB_BYTES, MAX_SLAB_BYTES);
            MemorySegment slab = NativeMemory.allocate(arena, bytes, bytes);
            if (bytes == MAX_SLAB_BYTES) {
                HugePages.request(slab);
            }
            reservedBytes += bytes;
            for (long offset = 0; offset < bytes; offset += blockBytes) {
                free.addLast(slab.asSlice(offset, blockBytes));
            }
        }
        return free.removeFirst();
    }

    /** Takes a block back. It is the next one handed out, while it is still in the cache. */
    public void give(MemorySegment block) {
        free.addFirst(block);
    }

    /**
     * A segment in which every block lies at its own address, or null without native access. It
     * dies with the pool, but checks no bounds.
     */
    public @Nullable MemorySegment addressSpace() {
        return addressSpace;
    }

    public int freeBlocks() {
        return free.size();
    }

    public long reservedBytes() {
        return reservedBytes;
    }

    @Override
    public void close() {
        if (arena.scope().isAlive()) {
            arena.close();
            free.clear();
            reservedBytes = 0;
        }
    }
}

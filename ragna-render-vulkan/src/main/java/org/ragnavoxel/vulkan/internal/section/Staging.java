package org.ragnavoxel.vulkan.internal.section;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.Deque;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;

/** The ring of host memory through which data reaches the GPU. It never waits for room. */
final class Staging {
    private record Copy(long offset, GpuBuffer target, long targetOffset, long bytes) {}

    private final Submissions submissions;
    private final GpuBuffer buffer;
    private final MemorySegment memory;
    private final Ring ring;
    private final Deque<Copy> pending = new ArrayDeque<>();

    Staging(Scope scope, Gpu gpu, Submissions submissions, int bytes) {
        this.submissions = submissions;
        buffer = scope.own(GpuBuffer.forUpload(gpu, bytes));
        memory = MemorySegment.ofBuffer(buffer.bytes());
        ring = new Ring(bytes);
    }

    long capacity() {
        return buffer.size();
    }

    /** Returns the offset of room for {@link #put}, or {@link Ring#FULL}. */
    long reserve(long bytes) {
        long offset = ring.take(bytes);
        if (offset == Ring.FULL) {
            submissions.poll();
            offset = ring.take(bytes);
        }
        return offset;
    }

    /** Fills reserved room with two arrays that the next {@link #list} copies to their target. */
    void put(long offset, long[] first, long[] second, GpuBuffer target, long targetOffset) {
        long firstBytes = (long) first.length * Long.BYTES;
        MemorySegment.copy(first, 0, memory, ValueLayout.JAVA_LONG, offset, first.length);
        MemorySegment.copy(
                second, 0, memory, ValueLayout.JAVA_LONG, offset + firstBytes, second.length);
        pending.add(
                new Copy(
                        offset,
                        target,
                        targetOffset,
                        firstBytes + (long) second.length * Long.BYTES));
    }

    boolean hasPending() {
        return !pending.isEmpty();
    }

    void list(CopyList copies) {
        if (pending.isEmpty()) {
            return;
        }
        while (!pending.isEmpty()) {
            Copy copy = pending.remove();
            copies.add(buffer, copy.offset(), copy.target(), copy.targetOffset(), copy.bytes());
        }
        long mark = ring.mark();
        submissions.retire(() -> ring.release(mark));
    }
}

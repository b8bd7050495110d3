package org.ragnavoxel.vulkan.internal.device;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Lends host memory for copies that cannot be refused, and so do not share the staging ring. */
public final class Uploads {
    private static final int LEAST_SHIFT = 14;

    private final Gpu gpu;
    private final Submissions submissions;

    /** By the power of two of their size, so that the many short lists never hold large buffers. */
    private final List<Deque<GpuBuffer>> spares = new ArrayList<>();

    public Uploads(Scope scope, Gpu gpu, Submissions submissions) {
        this.gpu = gpu;
        this.submissions = submissions;
        for (int shift = 0; shift < Long.SIZE; shift++) {
            spares.add(new ArrayDeque<>(0));
        }
        scope.onClose(() -> spares.forEach(spare -> spare.forEach(GpuBuffer::close)));
    }

    /** Returns a buffer that is the caller's until the work being recorded has finished. */
    public GpuBuffer borrow(long bytes) {
        int shift = Math.max(LEAST_SHIFT, Long.SIZE - Long.numberOfLeadingZeros(bytes));
        Deque<GpuBuffer> spare = spares.get(shift);
        GpuBuffer upload = spare.isEmpty() ? GpuBuffer.forUpload(gpu, 1L << shift) : spare.remove();
        submissions.retire(() -> spare.add(upload));
        return upload;
    }
}

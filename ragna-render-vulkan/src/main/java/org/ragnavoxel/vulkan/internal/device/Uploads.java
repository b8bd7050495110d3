package org.ragnavoxel.vulkan.internal.device;

import java.util.ArrayDeque;
import java.util.Deque;

/** Lends host memory for copies that cannot be refused, and so do not share the staging ring. */
public final class Uploads {
    private static final long LEAST_BYTES = 256 << 10;

    private final Gpu gpu;
    private final Submissions submissions;
    private final Deque<GpuBuffer> spare = new ArrayDeque<>();

    public Uploads(Scope scope, Gpu gpu, Submissions submissions) {
        this.gpu = gpu;
        this.submissions = submissions;
        scope.onClose(() -> spare.forEach(GpuBuffer::close));
    }

    /** Returns a buffer that is the caller's until the work being recorded has finished. */
    public GpuBuffer borrow(long bytes) {
        while (!spare.isEmpty() && spare.getFirst().size() < bytes) {
            spare.remove().close();
        }
        GpuBuffer upload =
                spare.isEmpty()
                        ? GpuBuffer.forUpload(gpu, Math.max(2 * bytes, LEAST_BYTES))
                        : spare.remove();
        submissions.retire(() -> spare.add(upload));
        return upload;
    }
}

package org.ragnavoxel.vulkan.internal.device;

/** A buffer in GPU memory that is replaced by a larger, empty one when more room is needed. */
public final class GrowingBuffer implements Resource {
    private final Gpu gpu;
    private final Submissions submissions;
    private final int usage;
    private GpuBuffer buffer;

    public GrowingBuffer(Gpu gpu, Submissions submissions, long size, int usage) {
        this.gpu = gpu;
        this.submissions = submissions;
        this.usage = usage;
        buffer = GpuBuffer.onDevice(gpu, size, usage);
    }

    public GpuBuffer current() {
        return buffer;
    }

    /** Makes room for {@code size} bytes, and returns whether that lost the contents. */
    public boolean reserve(long size) {
        if (size <= buffer.size()) {
            return false;
        }
        GpuBuffer larger = GpuBuffer.onDevice(gpu, Math.max(size, 2 * buffer.size()), usage);
        submissions.retire(buffer);
        buffer = larger;
        return true;
    }

    @Override
    public void close() {
        buffer.close();
    }
}

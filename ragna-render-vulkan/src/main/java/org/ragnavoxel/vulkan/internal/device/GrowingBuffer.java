package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;

/** A storage buffer that is replaced by a larger, empty one when more room is needed. */
public final class GrowingBuffer implements Resource {
    private final Gpu gpu;
    private final Submissions submissions;
    private GpuBuffer buffer;

    public GrowingBuffer(Gpu gpu, Submissions submissions, long size) {
        this.gpu = gpu;
        this.submissions = submissions;
        buffer = GpuBuffer.onDevice(gpu, size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    }

    public GpuBuffer current() {
        return buffer;
    }

    /** Makes room for {@code size} bytes, and returns whether that lost the contents. */
    public boolean reserve(long size) {
        if (size <= buffer.size()) {
            return false;
        }
        GpuBuffer larger =
                GpuBuffer.onDevice(
                        gpu, Math.max(size, 2 * buffer.size()), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        submissions.retire(buffer);
        buffer = larger;
        return true;
    }

    @Override
    public void close() {
        buffer.close();
    }
}

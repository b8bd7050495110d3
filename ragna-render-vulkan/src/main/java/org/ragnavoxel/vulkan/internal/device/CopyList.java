package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.vulkan.VK10.vkCmdCopyBuffer;

import org.lwjgl.vulkan.VkBufferCopy;

/** Gathers copies between buffers into few commands. */
public final class CopyList {
    private static final int CAPACITY = 256;

    private final VkBufferCopy.Buffer regions = VkBufferCopy.create(CAPACITY);
    private long source;
    private long target;
    private int count;

    /** Adds a copy, which is recorded by {@link #flush} at the latest. */
    public void add(
            Commands commands,
            GpuBuffer from,
            long fromOffset,
            GpuBuffer to,
            long toOffset,
            long bytes) {
        if (count == CAPACITY || from.handle() != source || to.handle() != target) {
            flush(commands);
            source = from.handle();
            target = to.handle();
        }
        regions.position(count++).srcOffset(fromOffset).dstOffset(toOffset).size(bytes);
    }

    /** Records the copies that are still held back. */
    public void flush(Commands commands) {
        if (count > 0) {
            vkCmdCopyBuffer(commands.buffer(), source, target, regions.position(0).limit(count));
            regions.clear();
            count = 0;
        }
    }
}

package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.vma.Vma.VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT;
import static org.lwjgl.util.vma.Vma.VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT;
import static org.lwjgl.util.vma.Vma.vmaCreateBuffer;
import static org.lwjgl.util.vma.Vma.vmaDestroyBuffer;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.VK_ERROR_OUT_OF_DEVICE_MEMORY;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
import static org.lwjgl.vulkan.VK10.VK_WHOLE_SIZE;
import static org.lwjgl.vulkan.VK10.vkCmdCopyBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdFillBuffer;
import static org.lwjgl.vulkan.VK12.VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
import static org.lwjgl.vulkan.VK12.vkGetBufferDeviceAddress;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.util.vma.VmaAllocationInfo;
import org.lwjgl.vulkan.VkBufferCopy;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkBufferDeviceAddressInfo;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A buffer with its memory. */
public final class GpuBuffer implements Resource {
    /** That of the widest value that a shader reads by address. */
    private static final int ALIGNMENT = 16;

    private final Gpu gpu;
    private final long handle;
    private final long allocation;
    private final long size;
    private final long mapped;
    private final long address;

    private GpuBuffer(Gpu gpu, long handle, long allocation, long size, long mapped) {
        this.gpu = gpu;
        this.handle = handle;
        this.allocation = allocation;
        this.size = size;
        this.mapped = mapped;
        try (MemoryStack stack = stackPush()) {
            var info = VkBufferDeviceAddressInfo.calloc(stack).sType$Default().buffer(handle);
            address = vkGetBufferDeviceAddress(gpu.device(), info);
        }
    }

    /** Makes a buffer in the GPU's own memory, which can be copied to. */
    public static GpuBuffer onDevice(Gpu gpu, long size, int usage) {
        return make(
                gpu,
                size,
                usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                stack -> gpu.memory().onDevice(stack, size));
    }

    /**
     * Does as {@link #onDevice}, but returns null if the memory has run out. On a card it does not
     * fall back on main memory, which is many times slower there.
     */
    public static @Nullable GpuBuffer ifThereIsRoom(Gpu gpu, long size, int usage) {
        int local = gpu.info().sharesMemory() ? 0 : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
        return tryMake(
                gpu,
                size,
                usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                stack -> gpu.memory().onDevice(stack, size).requiredFlags(local));
    }

    /** Makes a buffer that the CPU writes and the GPU copies from. */
    public static GpuBuffer forUpload(Gpu gpu, long size) {
        return make(
                gpu,
                size,
                VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                stack ->
                        gpu.memory()
                                .onHost(
                                        stack,
                                        size,
                                        VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT));
    }

    /** Makes a buffer that the GPU copies to and the CPU reads. */
    public static GpuBuffer forReadback(Gpu gpu, long size) {
        return make(
                gpu,
                size,
                VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                stack ->
                        gpu.memory()
                                .onHost(stack, size, VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT));
    }

    public long handle() {
        return handle;
    }

    public long size() {
        return size;
    }

    /** Returns a new view of an upload or readback buffer, valid until that is closed. */
    public ByteBuffer bytes() {
        return MemoryUtil.memByteBuffer(mapped, Math.toIntExact(size));
    }

    /** Returns the address by which shaders reach the buffer. */
    public long address() {
        return address;
    }

    /** Records that the buffer is filled with zeros. */
    public void clear(Commands commands) {
        vkCmdFillBuffer(commands.buffer(), handle, 0, VK_WHOLE_SIZE, 0);
    }

    /** Records a copy of this buffer's first bytes to a place in another. */
    public void copyTo(VkCommandBuffer commands, GpuBuffer target, long targetOffset, long bytes) {
        try (MemoryStack stack = stackPush()) {
            var region = VkBufferCopy.calloc(1, stack).dstOffset(targetOffset).size(bytes);
            vkCmdCopyBuffer(commands, handle, target.handle, region);
        }
    }

    @Override
    public void close() {
        vmaDestroyBuffer(gpu.memory().allocator(), handle, allocation);
        gpu.memory().recount();
    }

    private static GpuBuffer make(
            Gpu gpu, long size, int usage, Function<MemoryStack, VmaAllocationCreateInfo> place) {
        GpuBuffer buffer = tryMake(gpu, size, usage, place);
        if (buffer == null) {
            throw Results.failure(VK_ERROR_OUT_OF_DEVICE_MEMORY, action(size));
        }
        return buffer;
    }

    private static @Nullable GpuBuffer tryMake(
            Gpu gpu, long size, int usage, Function<MemoryStack, VmaAllocationCreateInfo> place) {
        try (MemoryStack stack = stackPush()) {
            var buffer =
                    VkBufferCreateInfo.calloc(stack)
                            .sType$Default()
                            .size(size)
                            .usage(usage | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
            var memory = place.apply(stack).minAlignment(ALIGNMENT);
            LongBuffer outBuffer = stack.mallocLong(1);
            PointerBuffer outMemory = stack.mallocPointer(1);
            var made = VmaAllocationInfo.calloc(stack);
            int result =
                    vmaCreateBuffer(
                            gpu.memory().allocator(), buffer, memory, outBuffer, outMemory, made);
            if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
                return null;
            }
            check(result, action(size));
            gpu.memory().recount();
            return new GpuBuffer(gpu, outBuffer.get(0), outMemory.get(0), size, made.pMappedData());
        }
    }

    private static String action(long size) {
        return "make a buffer of " + size + " bytes";
    }
}

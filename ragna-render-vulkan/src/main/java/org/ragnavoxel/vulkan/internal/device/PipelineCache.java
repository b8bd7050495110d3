package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPipelineCacheCreateInfo;

/** Keeps what the driver makes of the shaders from one run to the next. */
public final class PipelineCache {
    /** The size of the header with which Vulkan has every cache begin. */
    private static final int HEADER_BYTES = 32;

    private final VkDevice device;
    private final CacheFile file;
    private final long handle;
    private int savedHash;

    /**
     * Reads the cache of a device and a driver, which lives as long as {@code scope}.
     *
     * @param shaders tells versions of the shaders apart, so that old ones do not pile up in a file
     */
    public PipelineCache(Scope scope, Gpu gpu, String shaders) {
        device = gpu.device();
        file = new CacheFile("pipelines-%s-%s.bin".formatted(gpu.info().id(), shaders));
        byte[] saved = file.read();
        // Not every driver checks what it is given.
        boolean fits =
                saved.length >= HEADER_BYTES
                        && Arrays.equals(header(), Arrays.copyOf(saved, HEADER_BYTES));
        long[] out = {0};
        if (!fits || create(saved, out) != VK_SUCCESS) {
            check(create(new byte[0], out), "make a pipeline cache");
        } else {
            savedHash = Arrays.hashCode(saved);
        }
        scope.onClose(() -> vkDestroyPipelineCache(gpu.device(), out[0], null));
        handle = out[0];
    }

    long handle() {
        return handle;
    }

    /** Writes the cache if it has changed. Any thread may call it. */
    public synchronized void save() {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer size = stack.callocPointer(1);
            if (vkGetPipelineCacheData(device, handle, size, null) != VK_SUCCESS) {
                return;
            }
            // What a driver cuts short is still a valid cache.
            ByteBuffer data =
                    BufferUtils.createByteBuffer((int) Math.min(size.get(0), CacheFile.MAX_BYTES));
            if (vkGetPipelineCacheData(device, handle, size.put(0, data.capacity()), data) < 0) {
                return;
            }
            byte[] bytes = new byte[(int) size.get(0)];
            data.get(0, bytes);
            if (Arrays.hashCode(bytes) != savedHash) {
                savedHash = Arrays.hashCode(bytes);
                file.write(bytes);
            }
        }
    }

    private int create(byte[] data, long[] out) {
        ByteBuffer direct = MemoryUtil.memAlloc(Math.max(1, data.length)).put(data).flip();
        try (MemoryStack stack = stackPush()) {
            var info = VkPipelineCacheCreateInfo.calloc(stack).sType$Default().pInitialData(direct);
            return vkCreatePipelineCache(device, info, null, out);
        } finally {
            MemoryUtil.memFree(direct);
        }
    }

    private byte[] header() {
        try (MemoryStack stack = stackPush()) {
            var properties = VkPhysicalDeviceProperties.calloc(stack);
            vkGetPhysicalDeviceProperties(device.getPhysicalDevice(), properties);
            return ByteBuffer.allocate(HEADER_BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(HEADER_BYTES)
                    .putInt(VK_PIPELINE_CACHE_HEADER_VERSION_ONE)
                    .putInt(properties.vendorID())
                    .putInt(properties.deviceID())
                    .put(properties.pipelineCacheUUID())
                    .array();
        }
    }
}

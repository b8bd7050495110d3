package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.vma.Vma.*;
import static org.lwjgl.vulkan.VK10.VK_MAX_MEMORY_HEAPS;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
import static org.lwjgl.vulkan.VK13.VK_API_VERSION_1_3;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.util.vma.VmaAllocatorCreateInfo;
import org.lwjgl.util.vma.VmaBudget;
import org.lwjgl.util.vma.VmaVulkanFunctions;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkInstance;

/** The allocator of a device's memory, with how much is in use and how much may be. */
public final class GpuMemory {
    /** Small buffers share blocks of this size. All else goes back to the driver when closed. */
    private static final long BLOCK_BYTES = 4 << 20;

    private static final long LEAST_DEDICATED_BYTES = 1 << 20;

    /** Of a driver's own budget. Without one, VMA takes 80% of the heap. */
    private static final double SHARE_OF_STATED = 0.9;

    /** A driver that leaves less than this will have to swap another program out. */
    private static final long LEAST_BUDGET_BYTES = 128 << 20;

    private final DeviceInfo info;
    private final long limitBytes;
    private final long allocator;
    private final VmaBudget.Buffer heaps = VmaBudget.create(VK_MAX_MEMORY_HEAPS);
    private volatile long allocatedBytes;
    private long swapchainBytes;
    private long budgetBytes;
    private int reviews;

    GpuMemory(Scope scope, VkInstance instance, VkDevice device, DeviceInfo info, long limitBytes) {
        this.info = info;
        this.limitBytes = limitBytes;
        try (MemoryStack stack = stackPush()) {
            int stated = info.statesBudget() ? VMA_ALLOCATOR_CREATE_EXT_MEMORY_BUDGET_BIT : 0;
            var create =
                    VmaAllocatorCreateInfo.calloc(stack)
                            .flags(VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT | stated)
                            .instance(instance)
                            .physicalDevice(device.getPhysicalDevice())
                            .device(device)
                            .vulkanApiVersion(VK_API_VERSION_1_3)
                            .preferredLargeHeapBlockSize(BLOCK_BYTES)
                            .pVulkanFunctions(
                                    VmaVulkanFunctions.calloc(stack).set(instance, device));
            PointerBuffer out = stack.mallocPointer(1);
            check(vmaCreateAllocator(create, out), "make the memory allocator");
            long made = out.get(0);
            scope.onClose(() -> vmaDestroyAllocator(made));
            allocator = made;
        }
        review();
    }

    /** Returns all that has been taken from the driver, in any heap, and the window's images. */
    public long usedBytes() {
        return allocatedBytes + swapchainBytes;
    }

    /** Returns what {@link #usedBytes} should stay within, as of the last {@link #review}. */
    public long budgetBytes() {
        return budgetBytes;
    }

    public long swapchainBytes() {
        return swapchainBytes;
    }

    /** Notes the size of the window's images, which the driver allocates by itself. */
    public void setSwapchainBytes(long bytes) {
        swapchainBytes = bytes;
    }

    /** Asks the driver for the budget, which changes as other programs come and go. */
    public synchronized void review() {
        vmaSetCurrentFrameIndex(allocator, ++reviews);
        recount();
        long offered = 0;
        long uncounted = -swapchainBytes;
        for (int index : info.heaps()) {
            VmaBudget heap = heaps.get(index);
            offered += (long) (heap.budget() * (info.statesBudget() ? SHARE_OF_STATED : 1));
            // The driver's own needs, and other renderers in this process.
            uncounted += heap.usage() - heap.statistics().blockBytes();
        }
        budgetBytes =
                Math.min(
                        limitBytes, Math.max(LEAST_BUDGET_BYTES, offered - Math.max(0, uncounted)));
    }

    public long allocator() {
        return allocator;
    }

    /** Describes memory for the GPU alone. */
    VmaAllocationCreateInfo onDevice(MemoryStack stack, long bytes) {
        // This moves on to the next heap when one is full, where a driver might overcommit it.
        int spread =
                info.sharesMemory() && info.heaps().size() > 1
                        ? VMA_ALLOCATION_CREATE_WITHIN_BUDGET_BIT
                        : 0;
        return VmaAllocationCreateInfo.calloc(stack)
                .usage(VMA_MEMORY_USAGE_AUTO_PREFER_DEVICE)
                .flags(dedicated(bytes) | spread);
    }

    /** Describes memory that the CPU has mapped, in a way that {@code access} says. */
    VmaAllocationCreateInfo onHost(MemoryStack stack, long bytes, int access) {
        return VmaAllocationCreateInfo.calloc(stack)
                .usage(VMA_MEMORY_USAGE_AUTO_PREFER_HOST)
                .flags(dedicated(bytes) | access | VMA_ALLOCATION_CREATE_MAPPED_BIT)
                .requiredFlags(VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    }

    /** Must follow each allocation and each release, on whichever thread. */
    synchronized void recount() {
        vmaGetHeapBudgets(allocator, heaps);
        long bytes = 0;
        for (int index = 0; index < VK_MAX_MEMORY_HEAPS; index++) {
            bytes += heaps.get(index).statistics().blockBytes();
        }
        allocatedBytes = bytes;
    }

    private static int dedicated(long bytes) {
        return bytes >= LEAST_DEDICATED_BYTES ? VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT : 0;
    }
}

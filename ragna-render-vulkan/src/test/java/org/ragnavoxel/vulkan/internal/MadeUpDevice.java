package org.ragnavoxel.vulkan.internal;

import static org.lwjgl.system.MemoryUtil.*;
import static org.lwjgl.vulkan.EXTMemoryBudget.VK_EXT_MEMORY_BUDGET_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK10.*;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.lwjgl.PointerBuffer;
import org.lwjgl.vulkan.*;
import org.ragnavoxel.vulkan.internal.Interceptor.Call;

/**
 * Makes the installed driver pass for another device: of some type, with a local heap and a host
 * heap that refuse what does not fit. It keeps its own count of what is allocated.
 */
final class MadeUpDevice implements AutoCloseable {
    static final long MIB = 1 << 20;
    static final int LOCAL = 0;
    static final int HOST = 1;

    private record Allocation(int heap, long bytes) {}

    final Interceptor calls = new Interceptor();
    private final long[] heapBytes;
    private final long[] usedBytes = new long[2];
    private final Map<Long, Allocation> allocations = new HashMap<>();
    private Consumer<VkPhysicalDeviceProperties> editProperties = _ -> {};
    private long localBudget;
    private long localLimit = Long.MAX_VALUE;
    private long peakBytes;
    private int realTypes;

    MadeUpDevice(int type, long localBytes, long hostBytes) {
        heapBytes = new long[] {localBytes, hostBytes};
        calls.on("vkGetPhysicalDeviceProperties", call -> describe(call, type));
        calls.on("vkEnumerateDeviceExtensionProperties", this::listExtensions);
        calls.on("vkCreateDevice", MadeUpDevice::createWithoutBudget);
        calls.on("vkGetPhysicalDeviceMemoryProperties", call -> describeHeaps(call, 0));
        calls.on("vkGetPhysicalDeviceMemoryProperties2", this::describeBudget);
        calls.on("vkAllocateMemory", this::allocate);
        calls.on("vkFreeMemory", this::free);
        for (String kind : List.of("Buffer", "Image")) {
            String name = "vkGet" + kind + "MemoryRequirements";
            calls.on(name, call -> allowEitherHeap(call, 0));
            calls.on(
                    name + "2",
                    call -> allowEitherHeap(call, VkMemoryRequirements2.MEMORYREQUIREMENTS));
        }
    }

    static MadeUpDevice card(long localBytes) {
        return new MadeUpDevice(VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, localBytes, 8192 * MIB);
    }

    MadeUpDevice withProperties(Consumer<VkPhysicalDeviceProperties> edit) {
        editProperties = edit;
        return this;
    }

    /** Offers {@code VK_EXT_memory_budget}, or changes what it says of the local heap. */
    synchronized MadeUpDevice withBudget(long bytes) {
        localBudget = bytes;
        return this;
    }

    /**
     * Leaves out the work for each pixel, so that a huge picture takes no time. Culling still runs.
     */
    MadeUpDevice withoutPixels() {
        calls.on("vkCmdDispatch", call -> (int) call.get(2) == 1 ? call.proceed() : 0);
        for (String name :
                List.of("DispatchIndirect", "FillBuffer", "ClearColorImage", "BlitImage")) {
            calls.on("vkCmd" + name, _ -> 0);
        }
        return this;
    }

    /** Has each frame's timestamps say that it took some milliseconds. */
    MadeUpDevice withFrameMs(DoubleSupplier ms) {
        editProperties =
                properties ->
                        memPutFloat(
                                properties.limits().address()
                                        + VkPhysicalDeviceLimits.TIMESTAMPPERIOD,
                                1);
        calls.on(
                "vkGetQueryPoolResults",
                call -> {
                    for (int stamp = 0; stamp < (int) call.get(3); stamp++) {
                        memPutLong(
                                call.get(5) + (long) stamp * Long.BYTES,
                                stamp == 0 ? 0 : (long) (ms.getAsDouble() * 1e6));
                    }
                    return VK_SUCCESS;
                });
        return this;
    }

    /** Has the local heap run out early, whatever the device says of it. */
    synchronized void refuseLocalAbove(long bytes) {
        localLimit = bytes;
    }

    synchronized long usedBytes(int heap) {
        return usedBytes[heap];
    }

    synchronized long usedBytes() {
        return usedBytes[LOCAL] + usedBytes[HOST];
    }

    /** Returns the most that was ever allocated at once. */
    synchronized long peakBytes() {
        return peakBytes;
    }

    @Override
    public void close() {
        calls.close();
    }

    private long describe(Call call, int type) {
        call.proceed();
        memPutInt(call.get(1) + VkPhysicalDeviceProperties.DEVICETYPE, type);
        editProperties.accept(VkPhysicalDeviceProperties.create(call.get(1)));
        return 0;
    }

    /** Adds the budget's extension, or hides the driver's own. */
    private long listExtensions(Call call) {
        long result = call.proceed();
        int count = memGetInt(call.get(2));
        memPutInt(call.get(2), count + 1);
        if (call.get(3) != 0) {
            var list = VkExtensionProperties.create(call.get(3), count + 1);
            for (VkExtensionProperties each : list) {
                if (each.extensionNameString().equals(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME)) {
                    memPutByte(each.address(), (byte) 0);
                }
            }
            memASCII(
                    localBudget > 0 ? VK_EXT_MEMORY_BUDGET_EXTENSION_NAME : "",
                    true,
                    list.get(count).extensionName());
        }
        return result;
    }

    private static long createWithoutBudget(Call call) {
        var info = VkDeviceCreateInfo.create(call.get(1));
        PointerBuffer names = info.ppEnabledExtensionNames();
        int kept = 0;
        for (int i = 0; i < info.enabledExtensionCount(); i++) {
            if (!names.getStringUTF8(i).equals(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME)) {
                names.put(kept++, names.get(i));
            }
        }
        VkDeviceCreateInfo.nenabledExtensionCount(info.address(), kept);
        return call.proceed();
    }

    /** Each real type appears twice, first in the local heap and then in the host's. */
    private synchronized long describeHeaps(Call call, int offset) {
        call.proceed();
        var memory = VkPhysicalDeviceMemoryProperties.create(call.get(1) + offset);
        realTypes = memory.memoryTypeCount();
        memPutInt(
                memory.address() + VkPhysicalDeviceMemoryProperties.MEMORYTYPECOUNT, 2 * realTypes);
        memPutInt(memory.address() + VkPhysicalDeviceMemoryProperties.MEMORYHEAPCOUNT, 2);
        for (int type = 2 * realTypes - 1; type >= 0; type--) {
            int flags = memory.memoryTypes(type % realTypes).propertyFlags();
            long at = memory.memoryTypes(type).address();
            int heap = type / realTypes;
            memPutInt(at + VkMemoryType.HEAPINDEX, heap);
            memPutInt(
                    at + VkMemoryType.PROPERTYFLAGS,
                    (flags & ~VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)
                            | (heap == LOCAL ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : 0));
        }
        for (int heap = 0; heap < 2; heap++) {
            long at = memory.memoryHeaps(heap).address();
            memPutLong(at + VkMemoryHeap.SIZE, heapBytes[heap]);
            memPutInt(at + VkMemoryHeap.FLAGS, heap == LOCAL ? VK_MEMORY_HEAP_DEVICE_LOCAL_BIT : 0);
        }
        return 0;
    }

    private synchronized long describeBudget(Call call) {
        var all = VkPhysicalDeviceMemoryProperties2.create(call.get(1));
        long next = all.pNext();
        all.pNext(0);
        describeHeaps(call, VkPhysicalDeviceMemoryProperties2.MEMORYPROPERTIES);
        if (next != 0) {
            var budget = VkPhysicalDeviceMemoryBudgetPropertiesEXT.create(next);
            budget.heapBudget().put(LOCAL, localBudget).put(HOST, heapBytes[HOST]);
            budget.heapUsage().put(usedBytes);
        }
        return 0;
    }

    private synchronized long allowEitherHeap(Call call, int offset) {
        call.proceed();
        long bits = call.get(2) + offset + VkMemoryRequirements.MEMORYTYPEBITS;
        memPutInt(bits, memGetInt(bits) | (memGetInt(bits) << realTypes));
        return 0;
    }

    private synchronized long allocate(Call call) {
        var info = VkMemoryAllocateInfo.create(call.get(1));
        int type = info.memoryTypeIndex();
        var wanted = new Allocation(type / realTypes, info.allocationSize());
        if (usedBytes[wanted.heap()] + wanted.bytes()
                > Math.min(
                        heapBytes[wanted.heap()],
                        wanted.heap() == LOCAL ? localLimit : Long.MAX_VALUE)) {
            return VK_ERROR_OUT_OF_DEVICE_MEMORY;
        }
        info.memoryTypeIndex(type % realTypes);
        int result = (int) call.proceed();
        info.memoryTypeIndex(type);
        if (result == VK_SUCCESS) {
            allocations.put(memGetLong(call.get(3)), wanted);
            usedBytes[wanted.heap()] += wanted.bytes();
            peakBytes = Math.max(peakBytes, usedBytes());
        }
        return result;
    }

    private synchronized long free(Call call) {
        Allocation freed = allocations.remove(call.get(1));
        if (freed != null) {
            usedBytes[freed.heap()] -= freed.bytes();
        }
        return call.proceed();
    }
}

package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.EXTMemoryBudget.VK_EXT_MEMORY_BUDGET_EXTENSION_NAME;
import static org.lwjgl.vulkan.KHRPortabilitySubset.VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME;
import static org.lwjgl.vulkan.KHRSwapchain.VK_KHR_SWAPCHAIN_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK10.VK_ERROR_INITIALIZATION_FAILED;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.vkCreateDevice;
import static org.lwjgl.vulkan.VK10.vkDestroyDevice;
import static org.lwjgl.vulkan.VK10.vkEnumeratePhysicalDevices;
import static org.lwjgl.vulkan.VK10.vkGetDeviceQueue;
import static org.lwjgl.vulkan.VK13.VK_API_VERSION_1_3;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.lang.System.Logger.Level;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan13Features;
import org.lwjgl.vulkan.VkQueue;
import org.ragnavoxel.render.GraphicsException;

/** The chosen device with its one queue and its memory. */
public record Gpu(DeviceInfo info, VkDevice device, VkQueue queue, GpuMemory memory) {
    /** Opens the best device for as long as {@code scope}; {@code surface} is 0 off screen. */
    public static Gpu open(
            Scope scope,
            VkInstance instance,
            long surface,
            ShaderNeeds needs,
            long memoryLimitBytes) {
        List<VkPhysicalDevice> physical = physicalDevices(instance);
        List<DeviceInfo> infos =
                physical.stream().map(d -> DeviceInfo.of(d, surface, needs)).toList();
        DeviceInfo info = DeviceChoice.best(infos);
        Log.VULKAN.log(Level.DEBUG, "Drawing with " + info.description());
        VkDevice device =
                createDevice(physical.get(infos.indexOf(info)), info, surface != VK_NULL_HANDLE);
        scope.onClose(() -> vkDestroyDevice(device, null));
        try (MemoryStack stack = stackPush()) {
            PointerBuffer out = stack.mallocPointer(1);
            vkGetDeviceQueue(device, info.queueFamily(), 0, out);
            VkQueue queue = new VkQueue(out.get(0), device);
            return new Gpu(
                    info,
                    device,
                    queue,
                    new GpuMemory(scope, instance, device, info, memoryLimitBytes));
        }
    }

    /** Throws unless the device can draw a picture of this size. */
    public void requireSize(int width, int height) {
        if (Math.min(width, height) < 1 || Math.max(width, height) > info.maxSize()) {
            throw new GraphicsException(
                    ("A picture of %d x %d was asked for, but %s needs each edge to be from 1 to %d"
                                    + " pixels. Choose a size within that.")
                            .formatted(width, height, info.name(), info.maxSize()));
        }
    }

    private static List<VkPhysicalDevice> physicalDevices(VkInstance instance) {
        try (MemoryStack stack = stackPush()) {
            IntBuffer count = stack.callocInt(1);
            int result = vkEnumeratePhysicalDevices(instance, count, null);
            // The loader's answer when drivers are installed and none finds its hardware.
            if (result == VK_ERROR_INITIALIZATION_FAILED) {
                return List.of();
            }
            check(result, "list the devices");
            PointerBuffer handles = stack.mallocPointer(count.get(0));
            check(vkEnumeratePhysicalDevices(instance, count, handles), "list the devices");
            return IntStream.range(0, count.get(0))
                    .mapToObj(i -> new VkPhysicalDevice(handles.get(i), instance))
                    .toList();
        }
    }

    private static VkDevice createDevice(
            VkPhysicalDevice physical, DeviceInfo info, boolean presents) {
        List<String> extensions = new ArrayList<>();
        if (presents) {
            extensions.add(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
        }
        if (info.statesBudget()) {
            extensions.add(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
        }
        if (info.portabilitySubset()) {
            extensions.add(VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME);
        }
        try (MemoryStack stack = stackPush()) {
            var queues =
                    VkDeviceQueueCreateInfo.calloc(1, stack)
                            .sType$Default()
                            .queueFamilyIndex(info.queueFamily())
                            .pQueuePriorities(stack.floats(1));
            var v10 = VkPhysicalDeviceFeatures.calloc(stack).shaderInt64(info.wideAtomics());
            var v12 =
                    VkPhysicalDeviceVulkan12Features.calloc(stack)
                            .sType$Default()
                            .bufferDeviceAddress(true)
                            .shaderBufferInt64Atomics(info.wideAtomics());
            var v13 =
                    VkPhysicalDeviceVulkan13Features.calloc(stack)
                            .sType$Default()
                            .synchronization2(true);
            var create =
                    VkDeviceCreateInfo.calloc(stack)
                            .sType$Default()
                            .pNext(v12)
                            .pNext(v13)
                            .pEnabledFeatures(v10)
                            .pQueueCreateInfos(queues)
                            .ppEnabledExtensionNames(Instances.names(stack, extensions));
            PointerBuffer out = stack.mallocPointer(1);
            check(vkCreateDevice(physical, create, null, out), "open " + info.description());
            return new VkDevice(out.get(0), physical, create, VK_API_VERSION_1_3);
        }
    }
}

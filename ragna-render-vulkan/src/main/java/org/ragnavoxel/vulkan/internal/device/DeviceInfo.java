package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.KHRPortabilitySubset.VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME;
import static org.lwjgl.vulkan.KHRSurface.vkGetPhysicalDeviceSurfaceSupportKHR;
import static org.lwjgl.vulkan.KHRSwapchain.VK_KHR_SWAPCHAIN_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_D32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_HEAP_DEVICE_LOCAL_BIT;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_CPU;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_GRAPHICS_BIT;
import static org.lwjgl.vulkan.VK10.VK_TRUE;
import static org.lwjgl.vulkan.VK10.vkEnumerateDeviceExtensionProperties;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceFormatProperties;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceMemoryProperties;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceProperties;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceQueueFamilyProperties;
import static org.lwjgl.vulkan.VK11.vkGetPhysicalDeviceFeatures2;
import static org.lwjgl.vulkan.VK13.VK_API_VERSION_1_3;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkExtensionProperties;
import org.lwjgl.vulkan.VkFormatProperties;
import org.lwjgl.vulkan.VkMemoryHeap;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan13Features;
import org.lwjgl.vulkan.VkQueueFamilyProperties;

/**
 * What a physical device offers.
 *
 * @param type a {@code VkPhysicalDeviceType}
 * @param lacks what the renderer needs and the device does not have, besides its version
 * @param queueFamily a family that draws, computes and, if there is a window, presents
 * @param maxSize the longest edge of a picture, in pixels
 * @param timestampBits the valid bits of a timestamp; 0 if there are none
 */
public record DeviceInfo(
        String name,
        int type,
        int apiVersion,
        long memoryBytes,
        List<String> lacks,
        int queueFamily,
        boolean drawIndirectCount,
        boolean portabilitySubset,
        int maxSize,
        int timestampBits,
        float nanosPerTick) {

    /** Returns whether the CPU does the drawing. */
    public boolean isSoftware() {
        return type == VK_PHYSICAL_DEVICE_TYPE_CPU;
    }

    /** Asks a device about itself; {@code surface} is 0 if there is no window. */
    static DeviceInfo of(VkPhysicalDevice device, long surface) {
        try (MemoryStack stack = stackPush()) {
            var properties = VkPhysicalDeviceProperties.calloc(stack);
            vkGetPhysicalDeviceProperties(device, properties);
            List<String> lacks = new ArrayList<>();
            boolean drawCount =
                    properties.apiVersion() >= VK_API_VERSION_1_3
                            && readFeatures(device, stack, lacks);
            Set<String> extensions = extensions(device);

            IntBuffer count = stack.callocInt(1);
            vkGetPhysicalDeviceQueueFamilyProperties(device, count, null);
            var families = VkQueueFamilyProperties.calloc(count.get(0), stack);
            vkGetPhysicalDeviceQueueFamilyProperties(device, count, families);
            int family = findFamily(device, families, surface);
            if (surface != VK_NULL_HANDLE
                    && (family < 0 || !extensions.contains(VK_KHR_SWAPCHAIN_EXTENSION_NAME))) {
                lacks.add("a way to show pictures on this display");
            } else if (family < 0) {
                lacks.add("a graphics queue");
            }

            VkPhysicalDeviceLimits limits = properties.limits();
            need(
                    lacks,
                    Integer.toUnsignedLong(limits.maxDrawIndirectCount()) >= 1 << 24,
                    "16 million draws in one indirect call");
            return new DeviceInfo(
                    properties.deviceNameString(),
                    properties.deviceType(),
                    properties.apiVersion(),
                    localMemory(device, stack),
                    List.copyOf(lacks),
                    family,
                    drawCount,
                    extensions.contains(VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME),
                    Math.min(
                            limits.maxImageDimension2D(),
                            Math.min(limits.maxFramebufferWidth(), limits.maxFramebufferHeight())),
                    family < 0 ? 0 : families.get(family).timestampValidBits(),
                    limits.timestampPeriod());
        }
    }

    /** Adds the missing features to {@code lacks}, and returns whether draws can be counted. */
    private static boolean readFeatures(
            VkPhysicalDevice device, MemoryStack stack, List<String> lacks) {
        var v12 = VkPhysicalDeviceVulkan12Features.calloc(stack).sType$Default();
        var v13 = VkPhysicalDeviceVulkan13Features.calloc(stack).sType$Default();
        var all = VkPhysicalDeviceFeatures2.calloc(stack).sType$Default().pNext(v12).pNext(v13);
        vkGetPhysicalDeviceFeatures2(device, all);
        var depth = VkFormatProperties.calloc(stack);
        vkGetPhysicalDeviceFormatProperties(device, VK_FORMAT_D32_SFLOAT, depth);
        int depthFeatures = depth.optimalTilingFeatures();

        need(lacks, all.features().multiDrawIndirect(), "multiDrawIndirect");
        need(lacks, all.features().drawIndirectFirstInstance(), "drawIndirectFirstInstance");
        need(lacks, v12.bufferDeviceAddress(), "bufferDeviceAddress");
        need(lacks, v13.dynamicRendering(), "dynamicRendering");
        need(lacks, v13.synchronization2(), "synchronization2");
        need(
                lacks,
                (depthFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0,
                "a 32-bit depth buffer");
        return v12.drawIndirectCount();
    }

    private static void need(List<String> lacks, boolean present, String feature) {
        if (!present) {
            lacks.add(feature);
        }
    }

    private static int findFamily(
            VkPhysicalDevice device, VkQueueFamilyProperties.Buffer families, long surface) {
        int wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
        for (int family = 0; family < families.capacity(); family++) {
            int[] presents = {VK_TRUE};
            if (surface != VK_NULL_HANDLE
                    && vkGetPhysicalDeviceSurfaceSupportKHR(device, family, surface, presents)
                            < 0) {
                continue;
            }
            if ((families.get(family).queueFlags() & wanted) == wanted && presents[0] == VK_TRUE) {
                return family;
            }
        }
        return -1;
    }

    private static Set<String> extensions(VkPhysicalDevice device) {
        String action = "list a device's extensions";
        int[] count = {0};
        check(vkEnumerateDeviceExtensionProperties(device, (String) null, count, null), action);
        // Some drivers list more than fits on LWJGL's stack.
        try (var found = VkExtensionProperties.calloc(Math.max(1, count[0]))) {
            check(
                    vkEnumerateDeviceExtensionProperties(device, (String) null, count, found),
                    action);
            return found.stream()
                    .map(VkExtensionProperties::extensionNameString)
                    .collect(Collectors.toSet());
        }
    }

    private static long localMemory(VkPhysicalDevice device, MemoryStack stack) {
        var memory = VkPhysicalDeviceMemoryProperties.calloc(stack);
        vkGetPhysicalDeviceMemoryProperties(device, memory);
        long largest = 0;
        for (int i = 0; i < memory.memoryHeapCount(); i++) {
            VkMemoryHeap heap = memory.memoryHeaps(i);
            if ((heap.flags() & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0) {
                largest = Math.max(largest, heap.size());
            }
        }
        return largest;
    }
}

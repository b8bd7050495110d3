package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.EXTMemoryBudget.VK_EXT_MEMORY_BUDGET_EXTENSION_NAME;
import static org.lwjgl.vulkan.KHRPortabilitySubset.VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME;
import static org.lwjgl.vulkan.KHRSurface.vkGetPhysicalDeviceSurfaceSupportKHR;
import static org.lwjgl.vulkan.KHRSwapchain.VK_KHR_SWAPCHAIN_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_HEAP_DEVICE_LOCAL_BIT;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_CPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_GRAPHICS_BIT;
import static org.lwjgl.vulkan.VK10.VK_TRUE;
import static org.lwjgl.vulkan.VK10.vkEnumerateDeviceExtensionProperties;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceMemoryProperties;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceProperties;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceQueueFamilyProperties;
import static org.lwjgl.vulkan.VK11.vkGetPhysicalDeviceFeatures2;
import static org.lwjgl.vulkan.VK11.vkGetPhysicalDeviceProperties2;
import static org.lwjgl.vulkan.VK12.VK_API_VERSION_1_2;
import static org.lwjgl.vulkan.VK13.VK_API_VERSION_1_3;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkExtensionProperties;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceDriverProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan13Features;
import org.lwjgl.vulkan.VkQueueFamilyProperties;

/**
 * What a physical device offers.
 *
 * @param id tells models and versions of their drivers apart, and may be part of a file's name
 * @param type a {@code VkPhysicalDeviceType}
 * @param heaps the memory heaps that the renderer may fill
 * @param memoryBytes their size
 * @param statesBudget whether the driver says how much of them this process should use
 * @param lacks what the renderer needs and the device does not have, besides its version
 * @param queueFamily a family that draws, computes and, if there is a window, presents
 * @param wideAtomics whether shaders have 64-bit atomics
 * @param maxSize the longest edge of a picture, in pixels
 * @param timestampBits the valid bits of a timestamp; 0 if there are none
 */
public record DeviceInfo(
        String name,
        String driver,
        String id,
        int type,
        int apiVersion,
        List<Integer> heaps,
        long memoryBytes,
        boolean statesBudget,
        List<String> lacks,
        int queueFamily,
        boolean wideAtomics,
        boolean portabilitySubset,
        int maxSize,
        int timestampBits,
        float nanosPerTick) {

    /** Some images are this much higher than the picture. */
    public static final int SPARE_ROWS = 8;

    /** Returns whether the CPU does the drawing. */
    public boolean isSoftware() {
        return type == VK_PHYSICAL_DEVICE_TYPE_CPU;
    }

    /** Returns whether the device works in main memory, in which no heap is slower than another. */
    public boolean sharesMemory() {
        return sharesMemory(type);
    }

    /** Returns the device and its driver, for a message. */
    public String description() {
        return "%s (driver %s)".formatted(name, driver);
    }

    /** Asks a device about itself; {@code surface} is 0 if there is no window. */
    static DeviceInfo of(VkPhysicalDevice device, long surface, ShaderNeeds needs) {
        try (MemoryStack stack = stackPush()) {
            var properties = VkPhysicalDeviceProperties.calloc(stack);
            vkGetPhysicalDeviceProperties(device, properties);
            List<String> lacks = new ArrayList<>();
            boolean wideAtomics =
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
            lacks.addAll(needs.unmetBy(limits));
            var memory = VkPhysicalDeviceMemoryProperties.calloc(stack);
            vkGetPhysicalDeviceMemoryProperties(device, memory);
            List<Integer> heaps = usableHeaps(memory, properties.deviceType());
            return new DeviceInfo(
                    properties.deviceNameString(),
                    driver(device, properties, stack),
                    "%x-%x-%x"
                            .formatted(
                                    properties.vendorID(),
                                    properties.deviceID(),
                                    properties.driverVersion()),
                    properties.deviceType(),
                    properties.apiVersion(),
                    heaps,
                    heaps.stream().mapToLong(heap -> memory.memoryHeaps(heap).size()).sum(),
                    extensions.contains(VK_EXT_MEMORY_BUDGET_EXTENSION_NAME),
                    List.copyOf(lacks),
                    family,
                    wideAtomics,
                    extensions.contains(VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME),
                    limits.maxImageDimension2D() - SPARE_ROWS,
                    family < 0 ? 0 : families.get(family).timestampValidBits(),
                    limits.timestampPeriod());
        }
    }

    private static String driver(
            VkPhysicalDevice device, VkPhysicalDeviceProperties properties, MemoryStack stack) {
        if (properties.apiVersion() < VK_API_VERSION_1_2) {
            return "version 0x" + Integer.toHexString(properties.driverVersion());
        }
        var driver = VkPhysicalDeviceDriverProperties.calloc(stack).sType$Default();
        vkGetPhysicalDeviceProperties2(
                device, VkPhysicalDeviceProperties2.calloc(stack).sType$Default().pNext(driver));
        return (driver.driverNameString() + " " + driver.driverInfoString()).strip();
    }

    /** Adds the missing features to {@code lacks}, and returns whether there are 64-bit atomics. */
    private static boolean readFeatures(
            VkPhysicalDevice device, MemoryStack stack, List<String> lacks) {
        var v12 = VkPhysicalDeviceVulkan12Features.calloc(stack).sType$Default();
        var v13 = VkPhysicalDeviceVulkan13Features.calloc(stack).sType$Default();
        var all = VkPhysicalDeviceFeatures2.calloc(stack).sType$Default().pNext(v12).pNext(v13);
        vkGetPhysicalDeviceFeatures2(device, all);
        need(lacks, v12.bufferDeviceAddress(), "bufferDeviceAddress");
        need(lacks, v13.synchronization2(), "synchronization2");
        return all.features().shaderInt64() && v12.shaderBufferInt64Atomics();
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

    private static boolean sharesMemory(int type) {
        return type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU
                || type == VK_PHYSICAL_DEVICE_TYPE_CPU;
    }

    /**
     * A card has its largest local heap; a smaller one is a window onto the same memory. An
     * integrated GPU has them all, as its local heap may be a mere 256 MB set aside at boot.
     */
    private static List<Integer> usableHeaps(VkPhysicalDeviceMemoryProperties memory, int type) {
        List<Integer> all = IntStream.range(0, memory.memoryHeapCount()).boxed().toList();
        if (sharesMemory(type)) {
            return all;
        }
        return all.stream()
                .filter(
                        heap ->
                                (memory.memoryHeaps(heap).flags() & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
                                        != 0)
                .max(Comparator.comparingLong(heap -> memory.memoryHeaps(heap).size()))
                .map(List::of)
                .orElse(all);
    }
}

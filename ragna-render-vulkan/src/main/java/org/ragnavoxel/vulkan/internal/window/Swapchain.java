package org.ragnavoxel.vulkan.internal.window;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.KHRSurface.VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;
import static org.lwjgl.vulkan.KHRSurface.VK_PRESENT_MODE_FIFO_KHR;
import static org.lwjgl.vulkan.KHRSurface.VK_PRESENT_MODE_IMMEDIATE_KHR;
import static org.lwjgl.vulkan.KHRSurface.VK_PRESENT_MODE_MAILBOX_KHR;
import static org.lwjgl.vulkan.KHRSurface.VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
import static org.lwjgl.vulkan.KHRSurface.vkGetPhysicalDeviceSurfaceCapabilitiesKHR;
import static org.lwjgl.vulkan.KHRSurface.vkGetPhysicalDeviceSurfaceFormatsKHR;
import static org.lwjgl.vulkan.KHRSurface.vkGetPhysicalDeviceSurfacePresentModesKHR;
import static org.lwjgl.vulkan.KHRSwapchain.vkCreateSwapchainKHR;
import static org.lwjgl.vulkan.KHRSwapchain.vkDestroySwapchainKHR;
import static org.lwjgl.vulkan.KHRSwapchain.vkGetSwapchainImagesKHR;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_A2B10G10R10_UNORM_PACK32;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_A2R10G10B10_UNORM_PACK32;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_B8G8R8A8_UNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_UNORM;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK10.vkCreateSemaphore;
import static org.lwjgl.vulkan.VK10.vkDestroySemaphore;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkExtent2D;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkSemaphoreCreateInfo;
import org.lwjgl.vulkan.VkSurfaceCapabilitiesKHR;
import org.lwjgl.vulkan.VkSurfaceFormatKHR;
import org.lwjgl.vulkan.VkSwapchainCreateInfoKHR;
import org.ragnavoxel.render.GraphicsException;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.Resource;
import org.ragnavoxel.vulkan.internal.device.Scope;

/** The images that a surface shows at one size. */
final class Swapchain implements Resource {
    /** The picture is sRGB-encoded already, so it is copied to a format that converts nothing. */
    private static final List<Integer> FORMATS =
            List.of(
                    VK_FORMAT_B8G8R8A8_UNORM,
                    VK_FORMAT_R8G8B8A8_UNORM,
                    VK_FORMAT_A2B10G10R10_UNORM_PACK32,
                    VK_FORMAT_A2R10G10B10_UNORM_PACK32);

    /** Drivers may add one to those asked for. */
    static final int USUAL_IMAGES = 4;

    private static final int LEAST_IMAGES = 3;
    private static final String ACTION = "set up the window's images";

    final long handle;
    final int width;
    final int height;
    final long[] images;

    /** One for each image: only acquiring the image again shows that its semaphore is free. */
    final long[] drawn;

    private final Scope scope = new Scope();

    /** Returns a swapchain of the surface's size, or null if that is zero. */
    static @Nullable Swapchain create(Gpu gpu, long surface, GlfwWindow window, boolean vsync) {
        VkPhysicalDevice physical = gpu.device().getPhysicalDevice();
        try (MemoryStack stack = stackPush()) {
            var info =
                    VkSwapchainCreateInfoKHR.calloc(stack)
                            .sType$Default()
                            .surface(surface)
                            .imageFormat(format(gpu, surface))
                            .imageColorSpace(VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
                            .imageArrayLayers(1)
                            .imageUsage(VK_IMAGE_USAGE_TRANSFER_DST_BIT)
                            .presentMode(presentMode(physical, surface, vsync))
                            .clipped(true);
            var can = VkSurfaceCapabilitiesKHR.calloc(stack);
            check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(physical, surface, can), ACTION);
            if ((can.supportedUsageFlags() & VK_IMAGE_USAGE_TRANSFER_DST_BIT) == 0) {
                throw unfit(gpu, "cannot copy a picture to this display");
            }
            VkExtent2D size = can.currentExtent();
            if (size.width() == -1) { // Wayland leaves the size to the swapchain.
                VkExtent2D least = can.minImageExtent();
                VkExtent2D most = can.maxImageExtent();
                size.set(
                        Math.clamp(window.width(), least.width(), most.width()),
                        Math.clamp(window.height(), least.height(), most.height()));
            }
            if (size.width() == 0 || size.height() == 0) {
                return null;
            }
            gpu.requireSize(size.width(), size.height());
            int wanted = Math.max(LEAST_IMAGES, can.minImageCount());
            int limit = can.maxImageCount();
            int upright = can.supportedTransforms() & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
            info.imageExtent(size)
                    .minImageCount(limit == 0 ? wanted : Math.min(wanted, limit))
                    .preTransform(upright != 0 ? upright : can.currentTransform())
                    // The lowest bit stands for opaque.
                    .compositeAlpha(Integer.lowestOneBit(can.supportedCompositeAlpha()));
            return new Swapchain(gpu.device(), info);
        }
    }

    private Swapchain(VkDevice device, VkSwapchainCreateInfoKHR info) {
        width = info.imageExtent().width();
        height = info.imageExtent().height();
        try {
            long[] out = {0};
            check(vkCreateSwapchainKHR(device, info, null, out), ACTION);
            scope.onClose(() -> vkDestroySwapchainKHR(device, out[0], null));
            handle = out[0];
            int[] count = {0};
            check(vkGetSwapchainImagesKHR(device, handle, count, null), ACTION);
            images = new long[count[0]];
            check(vkGetSwapchainImagesKHR(device, handle, count, images), ACTION);
            drawn = semaphores(scope, device, images.length);
        } catch (RuntimeException e) {
            scope.close();
            throw e;
        }
    }

    /** Every format that is used has 32 bits a pixel. */
    static long bytesOf(int width, int height, int images) {
        return (long) Integer.BYTES * width * height * images;
    }

    static long[] semaphores(Scope scope, VkDevice device, int count) {
        long[] semaphores = new long[count];
        try (MemoryStack stack = stackPush()) {
            var info = VkSemaphoreCreateInfo.calloc(stack).sType$Default();
            for (int i = 0; i < count; i++) {
                long[] out = {0};
                check(vkCreateSemaphore(device, info, null, out), ACTION);
                scope.onClose(() -> vkDestroySemaphore(device, out[0], null));
                semaphores[i] = out[0];
            }
        }
        return semaphores;
    }

    @Override
    public void close() {
        scope.close();
    }

    private static int format(Gpu gpu, long surface) {
        VkPhysicalDevice physical = gpu.device().getPhysicalDevice();
        try (MemoryStack stack = stackPush()) {
            IntBuffer count = stack.callocInt(1);
            check(vkGetPhysicalDeviceSurfaceFormatsKHR(physical, surface, count, null), ACTION);
            var offered = VkSurfaceFormatKHR.calloc(count.get(0), stack);
            check(vkGetPhysicalDeviceSurfaceFormatsKHR(physical, surface, count, offered), ACTION);
            List<Integer> srgb =
                    offered.stream()
                            .filter(each -> each.colorSpace() == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
                            .map(VkSurfaceFormatKHR::format)
                            .toList();
            return FORMATS.stream()
                    .filter(srgb::contains)
                    .findFirst()
                    .orElseThrow(() -> unfit(gpu, "offers only the Vulkan formats " + srgb));
        }
    }

    private static int presentMode(VkPhysicalDevice physical, long surface, boolean vsync) {
        int[] count = {0};
        check(vkGetPhysicalDeviceSurfacePresentModesKHR(physical, surface, count, null), ACTION);
        int[] offered = new int[count[0]];
        check(vkGetPhysicalDeviceSurfacePresentModesKHR(physical, surface, count, offered), ACTION);
        return IntStream.of(VK_PRESENT_MODE_MAILBOX_KHR, VK_PRESENT_MODE_IMMEDIATE_KHR)
                .filter(mode -> !vsync && Arrays.stream(offered).anyMatch(each -> each == mode))
                .findFirst()
                .orElse(VK_PRESENT_MODE_FIFO_KHR);
    }

    private static GraphicsException unfit(Gpu gpu, String fault) {
        return new GraphicsException(
                ("%s %s. A window needs to take copies in 8 or 10 bits a colour. Set the desktop to"
                                + " 24-bit colour, update the driver, or run headless.")
                        .formatted(gpu.info().description(), fault));
    }
}

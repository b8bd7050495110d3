package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.vma.Vma.vmaCreateImage;
import static org.lwjgl.util.vma.Vma.vmaDestroyImage;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_TYPE_2D;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_VIEW_TYPE_2D;
import static org.lwjgl.vulkan.VK10.VK_SAMPLE_COUNT_1_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdClearColorImage;
import static org.lwjgl.vulkan.VK10.vkCreateImageView;
import static org.lwjgl.vulkan.VK10.vkDestroyImageView;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.LongBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkClearColorValue;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkImageSubresourceRange;
import org.lwjgl.vulkan.VkImageViewCreateInfo;

/** A 2D image that remembers its last use, so that a pass need only state its own. */
public final class GpuImage {
    private final long handle;
    private final long view;
    private final int format;
    private Use last = Use.ANY;

    /** Makes an image that lives as long as {@code scope}. */
    public GpuImage(Scope scope, Gpu gpu, int width, int height, int format, int usage) {
        this.format = format;
        String action = "make an image of " + width + " x " + height;
        try (MemoryStack stack = stackPush()) {
            var info =
                    VkImageCreateInfo.calloc(stack)
                            .sType$Default()
                            .imageType(VK_IMAGE_TYPE_2D)
                            .format(format)
                            .extent(extent -> extent.set(width, height, 1))
                            .mipLevels(1)
                            .arrayLayers(1)
                            .samples(VK_SAMPLE_COUNT_1_BIT)
                            .usage(usage);
            GpuMemory memory = gpu.memory();
            // Whatever its size, it has memory of its own, so that a resize leaves no gaps.
            var place = memory.onDevice(stack, Long.MAX_VALUE);
            LongBuffer out = stack.mallocLong(1);
            PointerBuffer outMemory = stack.mallocPointer(1);
            check(vmaCreateImage(memory.allocator(), info, place, out, outMemory, null), action);
            long image = out.get(0);
            long allocation = outMemory.get(0);
            memory.recount();
            scope.onClose(memory::recount);
            scope.onClose(() -> vmaDestroyImage(memory.allocator(), image, allocation));
            handle = image;

            var viewInfo =
                    VkImageViewCreateInfo.calloc(stack)
                            .sType$Default()
                            .image(image)
                            .viewType(VK_IMAGE_VIEW_TYPE_2D)
                            .format(format);
            viewInfo.subresourceRange().set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1);
            check(vkCreateImageView(gpu.device(), viewInfo, null, out), action);
            long imageView = out.get(0);
            scope.onClose(() -> vkDestroyImageView(gpu.device(), imageView, null));
            view = imageView;
        }
    }

    public long handle() {
        return handle;
    }

    public int format() {
        return format;
    }

    public long view() {
        return view;
    }

    /** Fills the image with zeros. */
    public void clear(Commands commands) {
        commands.transition(handle, VK_IMAGE_ASPECT_COLOR_BIT, last, Use.COPY_TO, false);
        last = Use.COPY_TO;
        try (MemoryStack stack = stackPush()) {
            vkCmdClearColorImage(
                    commands.buffer(),
                    handle,
                    last.layout(),
                    VkClearColorValue.calloc(stack),
                    VkImageSubresourceRange.calloc(stack)
                            .set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1));
        }
    }

    /** Gets the image ready to be read. */
    public void read(Commands commands, Use use) {
        if (last != use) {
            commands.transition(handle, VK_IMAGE_ASPECT_COLOR_BIT, last, use, true);
            last = use;
        }
    }
}

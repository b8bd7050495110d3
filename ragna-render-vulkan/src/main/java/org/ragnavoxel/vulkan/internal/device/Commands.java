package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_UNDEFINED;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_FAMILY_IGNORED;
import static org.lwjgl.vulkan.VK10.VK_REMAINING_ARRAY_LAYERS;
import static org.lwjgl.vulkan.VK10.VK_REMAINING_MIP_LEVELS;
import static org.lwjgl.vulkan.VK13.vkCmdPipelineBarrier2;

import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDependencyInfo;
import org.lwjgl.vulkan.VkImageMemoryBarrier2;
import org.lwjgl.vulkan.VkImageSubresourceRange;
import org.lwjgl.vulkan.VkMemoryBarrier2;

/** A command buffer being recorded, with barriers that allocate nothing. */
public final class Commands {
    private final VkCommandBuffer buffer;
    private final VkMemoryBarrier2.Buffer memory = VkMemoryBarrier2.create(1).sType$Default();
    private final VkImageMemoryBarrier2.Buffer image =
            VkImageMemoryBarrier2.create(1)
                    .sType$Default()
                    .srcQueueFamilyIndex(VK_QUEUE_FAMILY_IGNORED)
                    .dstQueueFamilyIndex(VK_QUEUE_FAMILY_IGNORED);
    private final VkImageSubresourceRange range =
            image.subresourceRange()
                    .levelCount(VK_REMAINING_MIP_LEVELS)
                    .layerCount(VK_REMAINING_ARRAY_LAYERS);
    private final VkDependencyInfo onMemory =
            VkDependencyInfo.create().sType$Default().pMemoryBarriers(memory);
    private final VkDependencyInfo onImage =
            VkDependencyInfo.create().sType$Default().pImageMemoryBarriers(image);

    Commands(VkCommandBuffer buffer) {
        this.buffer = buffer;
    }

    public VkCommandBuffer buffer() {
        return buffer;
    }

    /** Makes later uses of any buffer wait for earlier ones. */
    public void barrier(Use from, Use to) {
        memory.srcStageMask(from.stages)
                .srcAccessMask(from.access)
                .dstStageMask(to.stages)
                .dstAccessMask(to.access);
        vkCmdPipelineBarrier2(buffer, onMemory);
    }

    /** Takes an image from one use to the next, and drops its contents unless {@code keep}. */
    public void transition(long handle, int aspect, Use from, Use to, boolean keep) {
        range.aspectMask(aspect);
        image.image(handle)
                .srcStageMask(from.stages)
                .srcAccessMask(from.access)
                .oldLayout(keep ? from.layout() : VK_IMAGE_LAYOUT_UNDEFINED)
                .dstStageMask(to.stages)
                .dstAccessMask(to.access)
                .newLayout(to.layout());
        vkCmdPipelineBarrier2(buffer, onImage);
    }
}

package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdCopyImageToBuffer;

import java.nio.ByteOrder;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Use;

/** Brings the finished picture back to the CPU. */
final class Capture {
    /**
     * A large picture comes in bands of this many pixels, so that it needs no room in the budget.
     */
    private static final int BAND_PIXELS = 1 << 20;

    private Capture() {}

    static Picture of(Gpu gpu, Submissions submissions, GpuImage picture, Resolution size) {
        int width = size.pictureWidth();
        int height = size.pictureHeight();
        int band = Math.clamp(BAND_PIXELS / width, 1, height);
        int[] pixels = new int[width * height];
        try (GpuBuffer host = GpuBuffer.forReadback(gpu, (long) band * width * Integer.BYTES);
                MemoryStack stack = stackPush()) {
            var region = VkBufferImageCopy.calloc(1, stack);
            region.imageSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1);
            for (int top = 0; top < height; top += band) {
                int rows = Math.min(band, height - top);
                region.imageOffset().y(top);
                region.imageExtent().set(width, rows, 1);
                Commands commands = submissions.begin();
                picture.read(commands, Use.COPY_FROM);
                vkCmdCopyImageToBuffer(
                        commands.buffer(),
                        picture.handle(),
                        Use.COPY_FROM.layout(),
                        host.handle(),
                        region);
                commands.barrier(Use.COPY_TO, Use.HOST_READ);
                submissions.await(submissions.submit());
                host.bytes()
                        .order(ByteOrder.BIG_ENDIAN)
                        .asIntBuffer()
                        .get(pixels, top * width, rows * width);
            }
        }
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] >>>= Byte.SIZE; // From RGBA to RGB.
        }
        return Picture.of(width, height, pixels);
    }
}

package org.ragnavoxel.vulkan.internal.window;

import static org.lwjgl.vulkan.KHRSwapchain.VK_ERROR_OUT_OF_DATE_KHR;
import static org.lwjgl.vulkan.KHRSwapchain.VK_SUBOPTIMAL_KHR;
import static org.lwjgl.vulkan.KHRSwapchain.vkAcquireNextImageKHR;
import static org.lwjgl.vulkan.KHRSwapchain.vkQueuePresentKHR;
import static org.lwjgl.vulkan.VK10.VK_FILTER_NEAREST;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.VK_TIMEOUT;
import static org.lwjgl.vulkan.VK10.vkCmdBlitImage;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;
import org.lwjgl.vulkan.VkImageBlit;
import org.lwjgl.vulkan.VkPresentInfoKHR;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.GpuImage;
import org.ragnavoxel.vulkan.internal.device.GpuMemory;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Submissions;
import org.ragnavoxel.vulkan.internal.device.Use;
import org.ragnavoxel.vulkan.internal.pass.Passes;

/** Copies each picture to the window, and makes a new swapchain when the old one no longer fits. */
public final class Presenter implements Output {
    /** A compositor may hold back images from a hidden window, and the game must go on. */
    private static final long ACQUIRE_NANOS = 250_000_000;

    /** Once it does, waits are short enough for the fixed steps to catch up, for some frames. */
    private static final long STARVED_NANOS = 50_000_000;

    private static final int STARVED_FRAMES = 4;

    private final Gpu gpu;
    private final Submissions submissions;
    private final GlfwWindow window;
    private final long surface;
    private final Runnable makeRoom;
    private final long[] acquired;
    private final IntBuffer index = BufferUtils.createIntBuffer(1);
    private final LongBuffer shown = BufferUtils.createLongBuffer(1);
    private final LongBuffer drawn = BufferUtils.createLongBuffer(1);
    private final VkImageBlit.Buffer blit = VkImageBlit.create(1);
    private final VkPresentInfoKHR presentInfo =
            VkPresentInfoKHR.create()
                    .sType$Default()
                    .pWaitSemaphores(drawn)
                    .swapchainCount(1)
                    .pSwapchains(shown)
                    .pImageIndices(index);
    private @Nullable Swapchain swapchain;
    private int starved;
    private boolean stale;
    private boolean madeForVsync;

    // The window's size when the swapchain was made. The surface may have been ahead of it.
    private int madeForWidth;
    private int madeForHeight;

    /** {@code makeRoom} frees the render targets, if a new swapchain has no room beside them. */
    public Presenter(
            Scope scope,
            Gpu gpu,
            Submissions submissions,
            GlfwWindow window,
            long surface,
            Runnable makeRoom) {
        this.gpu = gpu;
        this.submissions = submissions;
        this.window = window;
        this.surface = surface;
        this.makeRoom = makeRoom;
        acquired = Swapchain.semaphores(scope, gpu.device(), Passes.FRAMES_IN_FLIGHT);
        blit.srcSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1);
        blit.dstSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1);
        scope.onClose(this::closeSwapchain);
    }

    @Override
    public int width() {
        return swapchain != null && fitsWindow() ? swapchain.width : window.width();
    }

    @Override
    public int height() {
        return swapchain != null && fitsWindow() ? swapchain.height : window.height();
    }

    @Override
    public boolean acquire(int slot) {
        for (int attempt = 0; attempt < 2 && window.width() > 0; attempt++) {
            if (swapchain == null || stale || !fitsWindow() || madeForVsync != window.isVsync()) {
                recreate();
            }
            if (swapchain == null) {
                return false;
            }
            int result =
                    vkAcquireNextImageKHR(
                            gpu.device(),
                            swapchain.handle,
                            starved > 0 ? STARVED_NANOS : ACQUIRE_NANOS,
                            acquired[slot],
                            VK_NULL_HANDLE,
                            index);
            starved = result == VK_TIMEOUT ? STARVED_FRAMES : Math.max(0, starved - 1);
            note(result, "get the window's next image");
            if (result != VK_ERROR_OUT_OF_DATE_KHR) {
                return result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
            }
        }
        return false;
    }

    @Override
    public long submit(Commands commands, GpuImage picture, int slot) {
        Swapchain chain = Objects.requireNonNull(swapchain, "No image was acquired");
        long image = chain.images[index.get(0)];
        // The first barrier includes the stage that waits for the acquired image.
        commands.transition(image, VK_IMAGE_ASPECT_COLOR_BIT, Use.COPY_TO, Use.COPY_TO, false);
        vkCmdBlitImage(
                commands.buffer(),
                picture.handle(),
                Use.COPY_FROM.layout(),
                image,
                Use.COPY_TO.layout(),
                blit,
                VK_FILTER_NEAREST);
        commands.transition(image, VK_IMAGE_ASPECT_COLOR_BIT, Use.COPY_TO, Use.PRESENT, true);
        shown.put(0, chain.handle);
        drawn.put(0, chain.drawn[index.get(0)]);
        return submissions.submit(acquired[slot], drawn.get(0));
    }

    @Override
    public void present() {
        window.beforePresent();
        note(vkQueuePresentKHR(gpu.queue(), presentInfo), "show a picture");
    }

    private void note(int result, String action) {
        if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
            stale = true;
        } else {
            check(result, action);
        }
    }

    private boolean fitsWindow() {
        return window.width() == madeForWidth && window.height() == madeForHeight;
    }

    private void recreate() {
        submissions.awaitIdle();
        closeSwapchain();
        GpuMemory memory = gpu.memory();
        long bytes = Swapchain.bytesOf(window.width(), window.height(), Swapchain.USUAL_IMAGES);
        if (memory.usedBytes() + bytes > memory.budgetBytes()) {
            makeRoom.run();
        }
        madeForVsync = window.isVsync();
        swapchain = Swapchain.create(gpu, surface, window, madeForVsync && !window.pacesItself());
        stale = false;
        madeForWidth = window.width();
        madeForHeight = window.height();
        if (swapchain != null) {
            memory.setSwapchainBytes(
                    Swapchain.bytesOf(swapchain.width, swapchain.height, swapchain.images.length));
            blit.srcOffsets(1).set(swapchain.width, swapchain.height, 1);
            blit.dstOffsets(1).set(swapchain.width, swapchain.height, 1);
        }
    }

    private void closeSwapchain() {
        if (swapchain != null) {
            swapchain.close();
            swapchain = null;
            gpu.memory().setSwapchainBytes(0);
        }
    }
}

package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_TIMEOUT;
import static org.lwjgl.vulkan.VK10.vkCreateFence;
import static org.lwjgl.vulkan.VK10.vkDestroyFence;
import static org.lwjgl.vulkan.VK13.vkQueueSubmit2;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkFenceCreateInfo;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.GpuBuffer;
import org.ragnavoxel.vulkan.internal.device.Patience;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.Use;

/**
 * Brings a picture back to the CPU while frames go on. A thread of its own waits for the GPU, so
 * the result arrives even if the application's thread is waiting for it.
 */
final class AsyncCapture {
    /** A picture on its way, with the buffer and the fence that it uses. */
    private record Reading(CompletableFuture<Picture> result, Scope owned) {}

    private final PassSetup setup;
    private final Patience patience;
    private final Shader shader;

    private final Deque<Reading> readings = new ArrayDeque<>();

    AsyncCapture(PassSetup setup, Patience patience) {
        this.setup = setup;
        this.patience = patience;
        shader = setup.occasionalShader("shrink");
        setup.scope().onClose(this::close);
    }

    CompletableFuture<Picture> start(Frame frame, Resolution size, int maxWidth) {
        freeFinished();
        int width = Math.min(size.pictureWidth(), maxWidth);
        int height = (int) Math.max(1, (long) size.pictureHeight() * width / size.pictureWidth());
        var owned = new Scope();
        try {
            long bytes = (long) width * height * Integer.BYTES;
            GpuBuffer host = owned.own(GpuBuffer.forReadback(setup.gpu(), bytes));
            long fence = newFence(owned);
            Commands commands = setup.submissions().begin();
            setup.targets().image(Passes.PICTURE).read(commands, Use.COMPUTE);
            frame.recordInto(commands);
            // The picture outlives every submission, so one set of descriptors serves them all.
            frame.useSlot(0)
                    .with((int) host.address(), (int) (host.address() >>> 32), height << 16 | width)
                    .pixels(shader, width, height);
            commands.barrier(Use.COMPUTE, Use.HOST_READ);
            setup.submissions().submit();
            // An empty submission signals its fence once all before it have finished.
            check(vkQueueSubmit2(setup.gpu().queue(), null, fence), "submit commands");
            var reading =
                    CompletableFuture.supplyAsync(
                            () -> read(fence, host, width, height),
                            job -> Thread.ofPlatform().name("ragna-capture").daemon().start(job));
            readings.add(new Reading(reading, owned));
            // What a caller does to its future must not free what the GPU is writing to.
            return reading.copy();
        } catch (RuntimeException e) {
            setup.submissions().retire(owned);
            throw e;
        }
    }

    /** Frees what the finished readings used, once the queue is seen to be done with it. */
    void freeFinished() {
        while (!readings.isEmpty() && readings.getFirst().result.isDone()) {
            setup.submissions().retire(readings.remove().owned);
        }
    }

    private Picture read(long fence, GpuBuffer host, int width, int height) {
        int status = patience.awaitFence(setup.gpu().device(), fence);
        if (status == VK_TIMEOUT) {
            throw patience.failure("finish a frame");
        }
        check(status, "wait for the GPU");
        int[] pixels = new int[width * height];
        host.bytes().asIntBuffer().get(pixels);
        return Picture.of(width, height, pixels);
    }

    private long newFence(Scope owner) {
        VkDevice device = setup.gpu().device();
        try (MemoryStack stack = stackPush()) {
            LongBuffer out = stack.mallocLong(1);
            var info = VkFenceCreateInfo.calloc(stack).sType$Default();
            check(vkCreateFence(device, info, null, out), "make a fence");
            long fence = out.get(0);
            owner.onClose(() -> vkDestroyFence(device, fence, null));
            return fence;
        }
    }

    /** The device is idle by now, so no reading has long to go. */
    private void close() {
        for (Reading reading : readings) {
            reading.result.handle((_, _) -> true).join();
            reading.owned.close();
        }
    }
}

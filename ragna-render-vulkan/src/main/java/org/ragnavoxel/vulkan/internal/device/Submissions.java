package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
import static org.lwjgl.vulkan.VK10.VK_COMMAND_POOL_CREATE_TRANSIENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.VK_TIMEOUT;
import static org.lwjgl.vulkan.VK10.vkAllocateCommandBuffers;
import static org.lwjgl.vulkan.VK10.vkBeginCommandBuffer;
import static org.lwjgl.vulkan.VK10.vkCreateCommandPool;
import static org.lwjgl.vulkan.VK10.vkCreateFence;
import static org.lwjgl.vulkan.VK10.vkDestroyCommandPool;
import static org.lwjgl.vulkan.VK10.vkDestroyFence;
import static org.lwjgl.vulkan.VK10.vkDeviceWaitIdle;
import static org.lwjgl.vulkan.VK10.vkEndCommandBuffer;
import static org.lwjgl.vulkan.VK10.vkGetFenceStatus;
import static org.lwjgl.vulkan.VK10.vkResetCommandPool;
import static org.lwjgl.vulkan.VK10.vkResetFences;
import static org.lwjgl.vulkan.VK13.VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
import static org.lwjgl.vulkan.VK13.VK_PIPELINE_STAGE_2_BLIT_BIT;
import static org.lwjgl.vulkan.VK13.vkQueueSubmit2;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandBufferSubmitInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkFenceCreateInfo;
import org.lwjgl.vulkan.VkSemaphoreSubmitInfo;
import org.lwjgl.vulkan.VkSubmitInfo2;

/**
 * The work sent to the queue, numbered from 1 in order. Whatever the GPU may still be using is
 * retired here, and freed once the next submission has finished.
 */
public final class Submissions {
    private static final class Batch {
        final long pool;
        final long fence;
        final Commands commands;
        long serial;

        Batch(long pool, long fence, Commands commands) {
            this.pool = pool;
            this.fence = fence;
            this.commands = commands;
        }
    }

    private record Retired(long serial, Resource resource) {}

    private final Gpu gpu;
    private final Patience patience;
    private final Scope batches;
    private final Deque<Batch> idle = new ArrayDeque<>();
    private final Deque<Batch> running = new ArrayDeque<>();
    private final Deque<Retired> retired = new ArrayDeque<>();
    private final VkCommandBufferBeginInfo beginInfo =
            VkCommandBufferBeginInfo.create()
                    .sType$Default()
                    .flags(VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    private final VkCommandBufferSubmitInfo.Buffer bufferInfo =
            VkCommandBufferSubmitInfo.create(1).sType$Default();
    private final VkSemaphoreSubmitInfo.Buffer waitInfo =
            VkSemaphoreSubmitInfo.create(1).sType$Default().stageMask(VK_PIPELINE_STAGE_2_BLIT_BIT);
    private final VkSemaphoreSubmitInfo.Buffer signalInfo =
            VkSemaphoreSubmitInfo.create(1)
                    .sType$Default()
                    .stageMask(VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
    private final VkSubmitInfo2.Buffer submitInfo =
            VkSubmitInfo2.create(1).sType$Default().pCommandBufferInfos(bufferInfo);
    private @Nullable Batch recording;
    private long next = 1;
    private long finished;

    /** Call {@link #drain} before closing {@code scope}. */
    public Submissions(Scope scope, Gpu gpu, Patience patience) {
        this.gpu = gpu;
        this.patience = patience;
        batches = scope.own(new Scope());
    }

    /** Returns how many were unfinished at the last {@link #poll}. */
    public int running() {
        return running.size();
    }

    /** Closes a resource once the work recorded so far has finished. */
    public void retire(Resource resource) {
        retired.add(new Retired(next, resource));
    }

    /** Runs an action if and when the work recorded so far is seen to have finished. */
    public void whenFinished(Runnable action) {
        long serial = next;
        retire(
                () -> {
                    if (finished >= serial) {
                        action.run();
                    }
                });
    }

    /** Starts recording. The commands wait for all that was submitted before them. */
    public Commands begin() {
        Batch batch = idle.isEmpty() ? newBatch() : idle.pop();
        check(vkResetCommandPool(gpu.device(), batch.pool, 0), "reuse a command buffer");
        check(vkResetFences(gpu.device(), batch.fence), "reuse a fence");
        check(vkBeginCommandBuffer(batch.commands.buffer(), beginInfo), "record commands");
        batch.commands.barrier(Use.ANY, Use.ANY);
        recording = batch;
        return batch.commands;
    }

    /** Submits what was recorded and returns its number. */
    public long submit() {
        return submit(VK_NULL_HANDLE, VK_NULL_HANDLE);
    }

    /** Submits with a semaphore that blits wait for and one to signal; either may be 0. */
    public long submit(long waitFor, long signal) {
        Batch batch = Objects.requireNonNull(recording, "Nothing is being recorded");
        recording = null;
        check(vkEndCommandBuffer(batch.commands.buffer()), "record commands");
        bufferInfo.commandBuffer(batch.commands.buffer());
        submitInfo
                .pWaitSemaphoreInfos(waitFor == 0 ? null : waitInfo.semaphore(waitFor))
                .pSignalSemaphoreInfos(signal == 0 ? null : signalInfo.semaphore(signal));
        check(vkQueueSubmit2(gpu.queue(), submitInfo, batch.fence), "submit commands");
        batch.serial = next++;
        running.add(batch);
        return batch.serial;
    }

    /** Takes note of what has finished, without waiting. */
    public void poll() {
        while (!running.isEmpty()) {
            int status = vkGetFenceStatus(gpu.device(), running.getFirst().fence);
            check(status, "ask what the GPU has finished");
            if (status != VK_SUCCESS) {
                return;
            }
            finishOldest();
        }
    }

    /** Waits until a submission and all before it have finished. */
    public void await(long serial) {
        while (!running.isEmpty() && finished < serial) {
            int status = awaitFence(running.getFirst().fence);
            if (status == VK_TIMEOUT) {
                throw patience.failure("finish a frame");
            }
            check(status, "wait for the GPU");
            finishOldest();
        }
    }

    /** Waits until the queue has nothing left to do, pictures on their way to a window included. */
    public void awaitIdle() {
        // An empty submission behind the last picture bounds the wait that has no limit of its own.
        begin();
        await(submit());
        check(vkDeviceWaitIdle(gpu.device()), "wait for the GPU");
    }

    /**
     * Waits for the device and closes all that was retired. A lost device is no obstacle. Returns
     * false if the device is still at work, so that nothing of it may be freed.
     */
    public boolean drain() {
        if (!running.isEmpty() && awaitFence(running.getLast().fence) == VK_TIMEOUT) {
            return false;
        }
        if (vkDeviceWaitIdle(gpu.device()) == VK_SUCCESS) {
            finished = next - 1;
        }
        closeRetired(Long.MAX_VALUE);
        return true;
    }

    private int awaitFence(long fence) {
        return patience.awaitFence(gpu.device(), fence);
    }

    private void finishOldest() {
        Batch batch = running.remove();
        finished = batch.serial;
        idle.push(batch);
        closeRetired(finished);
    }

    private void closeRetired(long upTo) {
        while (!retired.isEmpty() && retired.getFirst().serial() <= upTo) {
            retired.remove().resource().close();
        }
    }

    private Batch newBatch() {
        VkDevice device = gpu.device();
        try (MemoryStack stack = stackPush()) {
            LongBuffer out = stack.mallocLong(1);
            var poolInfo =
                    VkCommandPoolCreateInfo.calloc(stack)
                            .sType$Default()
                            .flags(VK_COMMAND_POOL_CREATE_TRANSIENT_BIT)
                            .queueFamilyIndex(gpu.info().queueFamily());
            check(vkCreateCommandPool(device, poolInfo, null, out), "make a command pool");
            long pool = out.get(0);
            batches.onClose(() -> vkDestroyCommandPool(device, pool, null));

            var fenceInfo = VkFenceCreateInfo.calloc(stack).sType$Default();
            check(vkCreateFence(device, fenceInfo, null, out), "make a fence");
            long fence = out.get(0);
            batches.onClose(() -> vkDestroyFence(device, fence, null));

            var allocate =
                    VkCommandBufferAllocateInfo.calloc(stack)
                            .sType$Default()
                            .commandPool(pool)
                            .commandBufferCount(1);
            PointerBuffer buffer = stack.mallocPointer(1);
            check(vkAllocateCommandBuffers(device, allocate, buffer), "make a command buffer");
            return new Batch(pool, fence, new Commands(new VkCommandBuffer(buffer.get(0), device)));
        }
    }
}

package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.vulkan.VK10.VK_TIMEOUT;
import static org.lwjgl.vulkan.VK10.vkWaitForFences;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongPredicate;
import org.lwjgl.vulkan.VkDevice;
import org.ragnavoxel.render.GraphicsException;

/**
 * Bounds every wait for the driver or the disk. Once one has run out, later ones do not wait at
 * all, so that the renderer closes promptly. Main thread only.
 */
public final class Patience {
    /** Waits are counted in slices, so that a machine's sleep or a breakpoint costs only one. */
    private static final Duration SLICE = Duration.ofMillis(100);

    private final String device;
    private final Duration limit;
    private volatile boolean exhausted;

    public Patience(DeviceInfo device, Duration limit) {
        this.device = device.description();
        this.limit = limit;
    }

    /**
     * Waits until something has happened, and returns whether it did in time.
     *
     * @param happens waits for it for some nanoseconds
     */
    public boolean outlasts(LongPredicate happens) {
        for (long slices = exhausted ? 0 : limit.dividedBy(SLICE); slices > 0; slices--) {
            if (happens.test(SLICE.toNanos())) {
                return true;
            }
        }
        boolean happened = happens.test(0);
        if (!happened) {
            exhausted = true;
        }
        return happened;
    }

    /** Waits until a job has ended in any way, and returns whether it did in time. */
    public boolean outlasts(CompletableFuture<?> job) {
        return job.isDone()
                || outlasts(
                        nanos ->
                                job.handle((_, _) -> true)
                                        .completeOnTimeout(false, nanos, TimeUnit.NANOSECONDS)
                                        .join());
    }

    /** Waits for a fence, and returns Vulkan's result, which is a timeout if patience ran out. */
    public int awaitFence(VkDevice owner, long fence) {
        int[] status = {VK_TIMEOUT};
        outlasts(
                nanos -> {
                    status[0] = vkWaitForFences(owner, fence, true, nanos);
                    return status[0] != VK_TIMEOUT;
                });
        return status[0];
    }

    /** Returns the failure of a wait; {@code action} completes "did not". */
    public GraphicsException failure(String action) {
        return new GraphicsException(
                ("%s did not %s within %d s. Restart the game, and update the graphics driver if"
                                + " this happens again.")
                        .formatted(device, action, limit.toSeconds()));
    }
}

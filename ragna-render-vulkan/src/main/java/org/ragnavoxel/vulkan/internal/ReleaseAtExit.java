package org.ragnavoxel.vulkan.internal;

import java.time.Duration;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.ragnavoxel.saving.internal.ExitHook;
import org.ragnavoxel.vulkan.internal.device.Resource;
import org.ragnavoxel.work.internal.StandIn;

/**
 * Destroys the device when the JVM exits and the renderer's thread can no longer do it, because it
 * has called {@code System.exit} or has ended. Some drivers crash when a process ends with its
 * device alive. The window stays, as only that thread may call GLFW.
 */
final class ReleaseAtExit implements Resource {
    private static final Duration LIMIT = Duration.ofSeconds(10);
    private static final Duration RETRY = Duration.ofMillis(20);

    private final Thread owner = Thread.currentThread();
    private final Thread hook = new Thread(this::run, "ragna-gpu-on-exit");
    private final Guard guard;
    private final Resource vulkan;

    /** Closing {@code vulkan} must wait for the GPU and for every thread that uses the device. */
    ReleaseAtExit(Guard guard, Resource vulkan) {
        this.guard = guard;
        this.vulkan = vulkan;
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The JVM is exiting, so only closing can still release the device.
        }
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The JVM is exiting, and the hook finds the renderer closed.
        }
    }

    private void run() {
        try {
            if (await(() -> guard.isClosed() || !StandIn.mayRunAgain(owner))
                    && guard.closeFromAnyThread()
                    && await(this::isOwnerAway)) {
                // Saves go first, so that no fault of a driver can cost one.
                while (ExitHook.isAnyUnfinished()) {
                    Thread.sleep(RETRY);
                }
                // The JVM does not wait for a daemon, should the driver never answer.
                Thread.ofPlatform()
                        .name("ragna-gpu-release")
                        .daemon()
                        .start(vulkan::close)
                        .join(LIMIT);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** An owner that only waits for a worker may wake in a call that is past the guard. */
    private boolean isOwnerAway() {
        String renderer = VulkanBackend.class.getName();
        return StandIn.isExiting(owner)
                || Arrays.stream(owner.getStackTrace())
                        .noneMatch(frame -> frame.getClassName().equals(renderer));
    }

    private static boolean await(BooleanSupplier condition) throws InterruptedException {
        for (long tries = LIMIT.dividedBy(RETRY); tries > 0; tries--) {
            if (condition.getAsBoolean()) {
                return true;
            }
            Thread.sleep(RETRY);
        }
        return false;
    }
}

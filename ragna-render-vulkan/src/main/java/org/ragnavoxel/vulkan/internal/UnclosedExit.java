package org.ragnavoxel.vulkan.internal;

import org.ragnavoxel.core.internal.os.ExitHandlers;
import org.ragnavoxel.vulkan.internal.device.Resource;

/**
 * Keeps the driver's exit handlers from running if the JVM exits while the renderer is open, as
 * after {@code System.exit}. With a device alive, those of NVIDIA's Linux driver crash the process.
 * Destroying the device and the instance from a shutdown hook crashes that driver too, and then
 * hangs the exit. So all is left to the kernel.
 */
final class UnclosedExit implements Resource {
    private final Thread hook = new Thread(ExitHandlers::skip, "ragna-gpu-on-exit");

    UnclosedExit() {
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The JVM is exiting already.
            ExitHandlers.skip();
        }
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException _) {
            // The JVM is exiting, and the hook has run.
        }
    }
}

package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.vulkan.VK13.VK_API_VERSION_1_3;

import org.lwjgl.system.Configuration;
import org.lwjgl.vulkan.VK;
import org.ragnavoxel.core.internal.os.NativeCache;
import org.ragnavoxel.render.GraphicsException;

/** Loads the system's Vulkan library, once for the JVM. */
public final class Loader {
    private Loader() {}

    /** Loads the library if that has not been done, and checks its version. */
    public static synchronized void load() {
        NativeCache.prepareLwjgl();
        // A failure inside VK's static initialiser could be neither explained nor tried again.
        Configuration.VULKAN_EXPLICIT_INIT.set(true);
        try {
            if (!isLoaded()) {
                VK.create();
            }
        } catch (LinkageError e) {
            throw new GraphicsException(
                    "No Vulkan library was found (%s). %s"
                            .formatted(e.getMessage(), DeviceChoice.needAndRemedy()),
                    e);
        }
        int version = VK.getInstanceVersionSupported();
        if (version < VK_API_VERSION_1_3) {
            throw new GraphicsException(
                    "The system's Vulkan library has only Vulkan %s. %s"
                            .formatted(
                                    DeviceChoice.versionName(version),
                                    DeviceChoice.needAndRemedy()));
        }
    }

    private static boolean isLoaded() {
        try {
            VK.getFunctionProvider();
            return true;
        } catch (IllegalStateException notLoaded) {
            return false;
        }
    }
}

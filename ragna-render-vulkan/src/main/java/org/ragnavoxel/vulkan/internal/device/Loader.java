package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.system.APIUtil.apiCreateLibrary;
import static org.lwjgl.vulkan.VK13.VK_API_VERSION_1_3;

import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.Platform;
import org.lwjgl.system.SharedLibrary;
import org.lwjgl.vulkan.VK;
import org.ragnavoxel.core.internal.os.NativeCache;
import org.ragnavoxel.render.GraphicsException;

/** Loads the system's Vulkan library, once for the JVM. */
public final class Loader {
    private static final String MAC_LOADER = "libvulkan.1.dylib";

    private static boolean soughtSdk;

    private Loader() {}

    /**
     * Loads the library if that has not been done, and checks its version. On macOS that is the
     * bundled MoltenVK, which knows no layers, so to {@code validate} it goes over to the SDK's.
     */
    public static synchronized void load(boolean validate) {
        NativeCache.prepareLwjgl();
        // A failure inside VK's static initialiser could be neither explained nor tried again.
        Configuration.VULKAN_EXPLICIT_INIT.set(true);
        try {
            if (validate
                    && !soughtSdk
                    && Platform.get() == Platform.MACOSX
                    && Configuration.VULKAN_LIBRARY_NAME.get() == null) {
                soughtSdk = true;
                useFirstOf(macLoaders(System.getenv("VULKAN_SDK")));
            }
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

    /** Returns where the SDK's loader may be. macOS does not search its usual folders by itself. */
    static List<String> macLoaders(@Nullable String sdk) {
        List<String> places = new ArrayList<>();
        if (sdk != null && !sdk.isBlank()) {
            places.add(sdk + "/lib/" + MAC_LOADER);
        }
        places.addAll(
                List.of(
                        MAC_LOADER,
                        "/usr/local/lib/" + MAC_LOADER,
                        "/opt/homebrew/lib/" + MAC_LOADER));
        return places;
    }

    /**
     * Has new instances use the first library that loads, if any does. Open ones keep theirs, as
     * macOS never unloads a library with Objective-C in it.
     */
    static void useFirstOf(List<String> libraries) {
        for (String name : libraries) {
            try {
                SharedLibrary library = apiCreateLibrary(name);
                VK.destroy();
                VK.create(library);
                return;
            } catch (UnsatisfiedLinkError missing) {
                Log.VULKAN.log(Level.DEBUG, "No Vulkan loader is at " + name, missing);
            }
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

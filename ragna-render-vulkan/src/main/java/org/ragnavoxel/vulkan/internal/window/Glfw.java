package org.ragnavoxel.vulkan.internal.window;

import static org.lwjgl.glfw.GLFW.GLFW_PLATFORM;
import static org.lwjgl.glfw.GLFW.GLFW_PLATFORM_X11;
import static org.lwjgl.glfw.GLFW.glfwGetError;
import static org.lwjgl.glfw.GLFW.glfwInit;
import static org.lwjgl.glfw.GLFW.glfwInitHint;
import static org.lwjgl.glfw.GLFW.glfwTerminate;
import static org.lwjgl.glfw.GLFWVulkan.glfwGetRequiredInstanceExtensions;
import static org.lwjgl.glfw.GLFWVulkan.glfwInitVulkanLoader;
import static org.lwjgl.system.APIUtil.apiGetFunctionAddress;
import static org.lwjgl.system.MemoryStack.stackPush;

import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.Platform;
import org.lwjgl.system.macosx.LibSystem;
import org.lwjgl.vulkan.VK;
import org.ragnavoxel.render.GraphicsException;
import org.ragnavoxel.vulkan.internal.device.DeviceChoice;
import org.ragnavoxel.vulkan.internal.device.Scope;

/** Starts GLFW for the first window and ends it after the last. */
final class Glfw {
    private static int users;
    private static long vulkan;

    private Glfw() {}

    /** Keeps GLFW running for as long as {@code scope}. The Vulkan library must be loaded. */
    static synchronized void start(Scope scope) {
        long loaded = VK.getFunctionProvider().getFunctionAddress("vkGetInstanceProcAddr");
        if (users == 0) {
            vulkan = loaded;
            init();
        } else if (loaded != vulkan) {
            throw new GraphicsException(
                    "Validation has changed the Vulkan library while a window is open. Validate"
                            + " the first window too, or close it before the next opens.");
        }
        users++;
        scope.onClose(Glfw::stop);
    }

    /** Returns the instance extensions that a window needs. */
    static List<String> instanceExtensions() {
        PointerBuffer names = glfwGetRequiredInstanceExtensions();
        if (names == null) {
            throw new GraphicsException(
                    "No Vulkan driver was found that can draw to a window (%s). %s"
                            .formatted(lastError(), DeviceChoice.needAndRemedy()));
        }
        return IntStream.range(0, names.remaining()).mapToObj(names::getStringUTF8).toList();
    }

    static String lastError() {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer text = stack.callocPointer(1);
            glfwGetError(text);
            return text.get(0) == 0 ? "no reason given" : text.getStringUTF8(0);
        }
    }

    private static void init() {
        boolean started;
        try {
            if (Platform.get() == Platform.MACOSX
                    && Configuration.GLFW_LIBRARY_NAME.get() == null
                    && firstThreadIsFree()) {
                // This build hands each call that Cocoa needs there to the first thread.
                Configuration.GLFW_LIBRARY_NAME.set("glfw_async");
            }
            // GLFW must use the same Vulkan library, which on macOS is the bundled MoltenVK.
            glfwInitVulkanLoader(vulkan);
            if (Platform.get() == Platform.LINUX && System.getenv("WAYLAND_DISPLAY") == null) {
                // Trying Wayland first would print a complaint, and hide why X11 failed.
                glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
            }
            started = glfwInit();
        } catch (IllegalStateException e) {
            throw new GraphicsException(
                    "A window was opened on a thread other than the process's first, which macOS"
                            + " does not allow under -XstartOnFirstThread. Run the application from"
                            + " the main method, or start Java without that flag.",
                    e);
        } catch (LinkageError e) {
            throw new GraphicsException(
                    ("The window library GLFW could not be loaded (%s). Put the lwjgl-glfw natives"
                                    + " of this platform on the class path, or run headless.")
                            .formatted(e),
                    e);
        }
        if (!started) {
            throw new GraphicsException(
                    ("No display was found (%s). A window needs a desktop; on Linux, DISPLAY or"
                                    + " WAYLAND_DISPLAY must name one. Start the game from a"
                                    + " desktop, or run it headless to draw off screen.")
                            .formatted(lastError()));
        }
    }

    /**
     * Returns whether the first thread of a process on macOS waits in its run loop, where Java's
     * launcher leaves it unless it is told to run the main method there. To hand it work otherwise
     * would never return.
     */
    private static boolean firstThreadIsFree() {
        String flag = "JAVA_STARTED_ON_FIRST_THREAD_" + ProcessHandle.current().pid();
        long isFirst = apiGetFunctionAddress(LibSystem.getLibrary(), "pthread_main_np");
        return !"1".equals(System.getenv(flag)) && JNI.invokeI(isFirst) == 0;
    }

    private static synchronized void stop() {
        if (--users == 0) {
            glfwTerminate();
        }
    }
}

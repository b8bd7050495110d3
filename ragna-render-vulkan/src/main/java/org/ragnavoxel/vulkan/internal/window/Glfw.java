package org.ragnavoxel.vulkan.internal.window;

import static org.lwjgl.glfw.GLFW.GLFW_PLATFORM;
import static org.lwjgl.glfw.GLFW.GLFW_PLATFORM_X11;
import static org.lwjgl.glfw.GLFW.glfwGetError;
import static org.lwjgl.glfw.GLFW.glfwInit;
import static org.lwjgl.glfw.GLFW.glfwInitHint;
import static org.lwjgl.glfw.GLFW.glfwTerminate;
import static org.lwjgl.glfw.GLFWVulkan.glfwGetRequiredInstanceExtensions;
import static org.lwjgl.glfw.GLFWVulkan.glfwInitVulkanLoader;
import static org.lwjgl.system.MemoryStack.stackPush;

import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.Platform;
import org.lwjgl.vulkan.VK;
import org.ragnavoxel.render.GraphicsException;
import org.ragnavoxel.vulkan.internal.device.DeviceChoice;
import org.ragnavoxel.vulkan.internal.device.Scope;

/** Starts GLFW for the first window and ends it after the last. */
final class Glfw {
    private static int users;

    private Glfw() {}

    /** Keeps GLFW running for as long as {@code scope}. The Vulkan library must be loaded. */
    static synchronized void start(Scope scope) {
        if (users == 0) {
            init();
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
            // GLFW must use the same Vulkan library, which on macOS is the bundled MoltenVK.
            glfwInitVulkanLoader(
                    VK.getFunctionProvider().getFunctionAddress("vkGetInstanceProcAddr"));
            if (Platform.get() == Platform.LINUX && System.getenv("WAYLAND_DISPLAY") == null) {
                // Trying Wayland first would print a complaint, and hide why X11 failed.
                glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
            }
            started = glfwInit();
        } catch (IllegalStateException e) {
            throw new GraphicsException(
                    "A window was opened on a thread other than the process's first, which macOS"
                            + " does not allow. Start Java with -XstartOnFirstThread, and run the"
                            + " application from the main method.",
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

    private static synchronized void stop() {
        if (--users == 0) {
            glfwTerminate();
        }
    }
}

package org.ragnavoxel.vulkan.internal.window;

import static org.lwjgl.glfw.GLFW.GLFW_CLIENT_API;
import static org.lwjgl.glfw.GLFW.GLFW_CURSOR;
import static org.lwjgl.glfw.GLFW.GLFW_CURSOR_DISABLED;
import static org.lwjgl.glfw.GLFW.GLFW_CURSOR_NORMAL;
import static org.lwjgl.glfw.GLFW.GLFW_FALSE;
import static org.lwjgl.glfw.GLFW.GLFW_ICONIFIED;
import static org.lwjgl.glfw.GLFW.GLFW_NO_API;
import static org.lwjgl.glfw.GLFW.GLFW_PRESS;
import static org.lwjgl.glfw.GLFW.GLFW_RAW_MOUSE_MOTION;
import static org.lwjgl.glfw.GLFW.GLFW_REPEAT;
import static org.lwjgl.glfw.GLFW.GLFW_TRUE;
import static org.lwjgl.glfw.GLFW.GLFW_VISIBLE;
import static org.lwjgl.glfw.GLFW.glfwCreateWindow;
import static org.lwjgl.glfw.GLFW.glfwDefaultWindowHints;
import static org.lwjgl.glfw.GLFW.glfwDestroyWindow;
import static org.lwjgl.glfw.GLFW.glfwGetFramebufferSize;
import static org.lwjgl.glfw.GLFW.glfwGetWindowAttrib;
import static org.lwjgl.glfw.GLFW.glfwPollEvents;
import static org.lwjgl.glfw.GLFW.glfwRawMouseMotionSupported;
import static org.lwjgl.glfw.GLFW.glfwSetCursorEnterCallback;
import static org.lwjgl.glfw.GLFW.glfwSetCursorPosCallback;
import static org.lwjgl.glfw.GLFW.glfwSetInputMode;
import static org.lwjgl.glfw.GLFW.glfwSetKeyCallback;
import static org.lwjgl.glfw.GLFW.glfwSetMouseButtonCallback;
import static org.lwjgl.glfw.GLFW.glfwSetScrollCallback;
import static org.lwjgl.glfw.GLFW.glfwSetWindowFocusCallback;
import static org.lwjgl.glfw.GLFW.glfwSetWindowSize;
import static org.lwjgl.glfw.GLFW.glfwShowWindow;
import static org.lwjgl.glfw.GLFW.glfwWindowHint;
import static org.lwjgl.glfw.GLFW.glfwWindowShouldClose;
import static org.lwjgl.glfw.GLFWVulkan.glfwCreateWindowSurface;
import static org.lwjgl.vulkan.KHRSurface.vkDestroySurfaceKHR;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.lwjgl.BufferUtils;
import org.lwjgl.glfw.Callbacks;
import org.lwjgl.vulkan.VkInstance;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.render.GraphicsException;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.render.internal.Window;
import org.ragnavoxel.vulkan.internal.device.Scope;

/** A desktop window and its input. */
public final class GlfwWindow implements Window {
    private final long handle;
    private final Runnable guard;
    private final IntBuffer width = BufferUtils.createIntBuffer(1);
    private final IntBuffer height = BufferUtils.createIntBuffer(1);

    // Queued, because an exception from the sink could not pass through a native callback.
    private final Deque<Consumer<InputSink>> events = new ArrayDeque<>();
    private double mouseX = Double.NaN;
    private double mouseY;
    private boolean captured;

    /**
     * Starts the window system for as long as {@code scope}, and returns the instance extensions
     * that a window needs.
     */
    public static List<String> connect(Scope scope) {
        Glfw.start(scope);
        return Glfw.instanceExtensions();
    }

    /**
     * Makes a window, hidden until {@link #show}, that lives as long as {@code scope}.
     *
     * @param guard runs before each of the engine's calls, and throws on misuse
     */
    public GlfwWindow(Scope scope, BackendProvider.Request request, Runnable guard) {
        this.guard = guard;
        glfwDefaultWindowHints();
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        // It gets its size in show(), once the device is known to manage it.
        long window = glfwCreateWindow(64, 64, request.title(), 0, 0);
        if (window == 0) {
            throw new GraphicsException(
                    "The display refused a window (%s). Check the desktop, or run headless."
                            .formatted(Glfw.lastError()));
        }
        scope.onClose(
                () -> {
                    Callbacks.glfwFreeCallbacks(window);
                    glfwDestroyWindow(window);
                });
        handle = window;
        // GLFW itself reports every held key and button as released when the focus goes.
        glfwSetKeyCallback(window, (_, code, _, action, _) -> onKey(code, action));
        glfwSetMouseButtonCallback(window, (_, code, action, _) -> onButton(code, action));
        glfwSetCursorPosCallback(window, (_, x, y) -> onMouse(x, y));
        glfwSetScrollCallback(window, (_, _, y) -> events.add(sink -> sink.scrolled(y)));
        // On X11 even a captured pointer jumps when it enters the window.
        glfwSetWindowFocusCallback(window, (_, _) -> mouseX = Double.NaN);
        glfwSetCursorEnterCallback(window, (_, _) -> mouseX = Double.NaN);
        if (glfwRawMouseMotionSupported()) {
            glfwSetInputMode(window, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
        }
    }

    /** Makes the window's surface, which lives as long as {@code scope}. */
    public long createSurface(Scope scope, VkInstance instance) {
        long[] out = {0};
        check(glfwCreateWindowSurface(instance, handle, null, out), "draw to the window");
        scope.onClose(() -> vkDestroySurfaceKHR(instance, out[0], null));
        return out[0];
    }

    /** Puts the window on the screen, with a size in the desktop's units. */
    public void show(int wantedWidth, int wantedHeight) {
        glfwSetWindowSize(handle, wantedWidth, wantedHeight);
        glfwShowWindow(handle);
        measure();
    }

    @Override
    public void pollEvents(InputSink sink) {
        guard.run();
        glfwPollEvents();
        measure();
        while (!events.isEmpty()) {
            events.remove().accept(sink);
        }
    }

    @Override
    public boolean closeRequested() {
        guard.run();
        return glfwWindowShouldClose(handle);
    }

    @Override
    public void setMouseCaptured(boolean value) {
        guard.run();
        if (captured != value) {
            captured = value;
            glfwSetInputMode(
                    handle, GLFW_CURSOR, value ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
            mouseX = Double.NaN;
        }
    }

    int width() {
        return width.get(0);
    }

    int height() {
        return height.get(0);
    }

    /** Only Windows gives a minimised window a size of zero by itself. */
    private void measure() {
        glfwGetFramebufferSize(handle, width, height);
        if (width() == 0
                || height() == 0
                || glfwGetWindowAttrib(handle, GLFW_ICONIFIED) == GLFW_TRUE
                || glfwGetWindowAttrib(handle, GLFW_VISIBLE) == GLFW_FALSE) {
            width.put(0, 0);
            height.put(0, 0);
        }
    }

    private void onKey(int code, int action) {
        Key key = KeyCodes.key(code);
        if (key != null && action != GLFW_REPEAT) {
            events.add(sink -> sink.key(key, action == GLFW_PRESS));
        }
    }

    private void onButton(int code, int action) {
        MouseButton button = KeyCodes.button(code);
        if (button != null) {
            events.add(sink -> sink.mouseButton(button, action == GLFW_PRESS));
        }
    }

    /** The first position after the pointer may have jumped only sets the starting point. */
    private void onMouse(double x, double y) {
        double dx = x - mouseX;
        double dy = y - mouseY;
        if (!Double.isNaN(dx)) {
            events.add(sink -> sink.mouseMoved(dx, dy));
        }
        mouseX = x;
        mouseY = y;
    }
}

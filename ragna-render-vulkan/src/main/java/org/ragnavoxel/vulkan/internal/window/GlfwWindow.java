package org.ragnavoxel.vulkan.internal.window;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.glfw.GLFWVulkan.glfwCreateWindowSurface;
import static org.lwjgl.vulkan.KHRSurface.vkDestroySurfaceKHR;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;
import org.lwjgl.glfw.Callbacks;
import org.lwjgl.vulkan.VkInstance;
import org.ragnavoxel.input.Control;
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
    private final Placement placement;
    private final Keyboard keyboard;
    private final SdlGamepads gamepads;
    private final @Nullable FrameCallback frameCallback;
    private final FloatBuffer scale = BufferUtils.createFloatBuffer(1);
    private final IntBuffer width = BufferUtils.createIntBuffer(1);
    private final IntBuffer height = BufferUtils.createIntBuffer(1);

    // Queued, because an exception from the sink could not pass through a native callback.
    // On macOS the callbacks may run on the process's first thread.
    private final Queue<Consumer<InputSink>> events = new ConcurrentLinkedQueue<>();
    private volatile double mouseX = Double.NaN;
    private double mouseY;
    private boolean captured;
    private boolean vsync;
    private float contentScale = 1;

    /** The desktop's units are pixels on X11 and Windows, and logical pixels elsewhere. */
    private double logicalPixelsAUnit = 1;

    /**
     * Starts the window system for as long as {@code scope}, and returns the instance extensions
     * that a window needs.
     */
    public static List<String> connect(Scope scope) {
        Glfw.start(scope);
        return Glfw.instanceExtensions();
    }

    /** Makes a window, hidden until {@link #show}, that lives as long as {@code scope}. */
    public GlfwWindow(Scope scope, BackendProvider.Request request) {
        glfwDefaultWindowHints();
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
        glfwWindowHint(
                GLFW_AUTO_ICONIFY,
                Placement.staysOnTop(glfwGetPlatform()) ? GLFW_TRUE : GLFW_FALSE);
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
        placement = new Placement(window);
        frameCallback =
                glfwGetPlatform() == GLFW_PLATFORM_WAYLAND
                        ? new FrameCallback(scope, window)
                        : null;
        vsync = request.vsync();
        keyboard = new Keyboard(window, event -> events.add(sink -> sink.send(event)));
        gamepads = new SdlGamepads();
        scope.onClose(gamepads::close);
        glfwSetMouseButtonCallback(window, (_, code, action, _) -> onButton(code, action));
        glfwSetCursorPosCallback(window, (_, x, y) -> onMouse(x, y));
        glfwSetScrollCallback(window, (_, _, y) -> events.add(sink -> sink.scrolled(y)));
        // On X11 even a captured pointer jumps when it enters the window.
        glfwSetWindowFocusCallback(window, (_, _) -> onFocus());
        glfwSetFramebufferSizeCallback(window, (_, _, _) -> expectFrame());
        glfwSetCursorEnterCallback(window, (_, _) -> findMouse());
        glfwSetWindowPosCallback(window, (_, _, _) -> findMouse());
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

    /** Puts the window on the screen, with a size in logical pixels. */
    public void show(int wantedWidth, int wantedHeight) {
        measure();
        placement.resize(wantedWidth, wantedHeight, 1 / logicalPixelsAUnit);
        glfwShowWindow(handle);
        measure();
    }

    @Override
    public void pollEvents(InputSink sink) {
        glfwPollEvents();
        measure();
        while (!events.isEmpty()) {
            events.remove().accept(sink);
        }
        gamepads.poll(sink, glfwGetWindowAttrib(handle, GLFW_FOCUSED) == GLFW_TRUE);
    }

    @Override
    public boolean closeRequested() {
        return glfwWindowShouldClose(handle);
    }

    @Override
    public void setMouseCaptured(boolean value) {
        if (captured != value) {
            captured = value;
            glfwSetInputMode(
                    handle, GLFW_CURSOR, value ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
            findMouse();
        }
    }

    @Override
    public @Nullable String nameOf(Control control) {
        return control instanceof Key key ? Keyboard.nameOf(key) : gamepads.nameOf(control);
    }

    @Override
    public @Nullable String clipboard() {
        return Objects.requireNonNullElse(glfwGetClipboardString(handle), "");
    }

    @Override
    public void setClipboard(String text) {
        Keyboard.setClipboard(handle, text);
    }

    @Override
    public void startTextInput(double x, double y, double width, double height) {
        double units = 1 / logicalPixelsAUnit;
        keyboard.startTextInput(
                (int) (x * units),
                (int) (y * units),
                (int) (width * units),
                (int) (height * units));
    }

    @Override
    public void stopTextInput() {
        keyboard.stopTextInput();
    }

    @Override
    public void rumble(int gamepad, double low, double high, double seconds) {
        gamepads.rumble(gamepad, low, high, seconds);
    }

    @Override
    public boolean isVsync() {
        return vsync;
    }

    @Override
    public void setVsync(boolean value) {
        vsync = value;
    }

    @Override
    public boolean isFullScreen() {
        return placement.isFullScreen();
    }

    @Override
    public void setFullScreen(boolean value) {
        placement.setFullScreen(value);
        mouseX = Double.NaN;
    }

    @Override
    public float contentScale() {
        return contentScale;
    }

    public long handle() {
        return handle;
    }

    int width() {
        return width.get(0);
    }

    int height() {
        return height.get(0);
    }

    /**
     * Returns whether {@link #beforePresent} keeps to the display's rate, in the driver's place.
     */
    boolean pacesItself() {
        return frameCallback != null;
    }

    void beforePresent() {
        if (frameCallback != null) {
            frameCallback.renew(vsync);
        }
    }

    /** A compositor may want a new picture before it shows a window that has changed. */
    private void expectFrame() {
        if (frameCallback != null) {
            frameCallback.cancel();
        }
    }

    private void onFocus() {
        mouseX = Double.NaN;
        expectFrame();
    }

    /** Only Windows gives a minimised window a size of zero by itself. */
    private void measure() {
        glfwGetWindowSize(handle, width, null);
        int units = width();
        glfwGetFramebufferSize(handle, width, height);
        glfwGetWindowContentScale(handle, scale, null);
        if (units > 0 && width() > 0 && scale.get(0) > 0) {
            contentScale = scale.get(0);
            logicalPixelsAUnit = width() / (units * (double) contentScale);
        }
        if (width() == 0
                || height() == 0
                || (frameCallback != null && frameCallback.isOverdue())
                || glfwGetWindowAttrib(handle, GLFW_ICONIFIED) == GLFW_TRUE
                || glfwGetWindowAttrib(handle, GLFW_VISIBLE) == GLFW_FALSE) {
            width.put(0, 0);
            height.put(0, 0);
        }
    }

    private void onButton(int code, int action) {
        MouseButton button = KeyCodes.button(code);
        if (button != null) {
            events.add(sink -> sink.mouseButton(button, action == GLFW_PRESS));
        }
    }

    /** Notes where a pointer is that may have jumped. */
    private void findMouse() {
        mouseX = Double.NaN;
        if (!captured) {
            double[] x = {0};
            double[] y = {0};
            glfwGetCursorPos(handle, x, y);
            events.add(sink -> sink.mouseAt(x[0] * logicalPixelsAUnit, y[0] * logicalPixelsAUnit));
        }
    }

    /** The first position after the pointer may have jumped only sets the starting point. */
    private void onMouse(double x, double y) {
        // A captured mouse reports its own movement, which no monitor should change.
        double factor = captured ? 1 : logicalPixelsAUnit;
        double dx = (x - mouseX) * factor;
        double dy = (y - mouseY) * factor;
        if (!captured) {
            events.add(sink -> sink.mouseAt(x * factor, y * factor));
        }
        if (!Double.isNaN(dx)) {
            events.add(sink -> sink.mouseMoved(dx, dy));
        }
        mouseX = x;
        mouseY = y;
    }
}

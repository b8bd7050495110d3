package org.ragnavoxel.vulkan.internal.window;

import static org.lwjgl.glfw.GLFW.glfwWaitEventsTimeout;
import static org.lwjgl.glfw.GLFWNativeWayland.glfwGetWaylandWindow;
import static org.lwjgl.system.APIUtil.apiCreateLibrary;
import static org.lwjgl.system.APIUtil.apiGetFunctionAddress;

import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.GLFWWindowRefreshCallback;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.SharedLibrary;
import org.ragnavoxel.vulkan.internal.device.Scope;

/**
 * Wayland's signal that it is time for the next picture. A compositor sends none to a window that
 * nobody sees, and tells it in no other way. In FIFO mode a driver waits for the signal without
 * limit, so the swapchain is a mailbox and the waiting is done here.
 */
final class FrameCallback {
    /** The opcode of {@code wl_surface.frame}. */
    private static final int FRAME = 3;

    /** Longer than any display's frame, and short enough for the fixed steps to catch up. */
    private static final long WAIT_NANOS = 50_000_000;

    private static final long HIDDEN_NANOS = 1_000_000_000;

    private final long window;
    private final long marshal;
    private final long addListener;
    private final long destroy;
    private final long callbackInterface;

    /**
     * The request's one argument, which the library fills in, and then the listener's one entry.
     */
    private final PointerBuffer slots;

    private long pending;
    private long askedAt;

    FrameCallback(Scope scope, long window) {
        this.window = window;
        SharedLibrary wayland = apiCreateLibrary("libwayland-client.so.0");
        scope.onClose(wayland::free);
        marshal = apiGetFunctionAddress(wayland, "wl_proxy_marshal_array_constructor");
        addListener = apiGetFunctionAddress(wayland, "wl_proxy_add_listener");
        destroy = apiGetFunctionAddress(wayland, "wl_proxy_destroy");
        callbackInterface = apiGetFunctionAddress(wayland, "wl_callback_interface");
        // Any function that takes a pointer will do, as the other arguments are not needed.
        var done = GLFWWindowRefreshCallback.create(_ -> cancel());
        scope.onClose(done::free);
        slots = MemoryUtil.memCallocPointer(2).put(1, done.address());
        scope.onClose(slots::free);
        scope.onClose(this::cancel);
    }

    /** Returns whether the signal has stayed away for so long that the window must be hidden. */
    boolean isOverdue() {
        return pending != 0 && System.nanoTime() - askedAt > HIDDEN_NANOS;
    }

    /** Asks for the signal along with the next picture, after a short wait for the last if told. */
    void renew(boolean wait) {
        long end = System.nanoTime() + (wait ? WAIT_NANOS : 0);
        for (long left; pending != 0 && (left = end - System.nanoTime()) > 0; ) {
            glfwWaitEventsTimeout(left * 1e-9);
        }
        if (pending == 0) {
            pending =
                    JNI.invokePPPP(
                            glfwGetWaylandWindow(window),
                            FRAME,
                            slots.address(0),
                            callbackInterface,
                            marshal);
            askedAt = System.nanoTime();
            if (pending != 0) {
                JNI.invokePPPI(pending, slots.address(1), 0L, addListener);
            }
        }
    }

    /** Stops expecting the signal. */
    void cancel() {
        if (pending != 0) {
            JNI.invokePV(pending, destroy);
            pending = 0;
        }
    }
}

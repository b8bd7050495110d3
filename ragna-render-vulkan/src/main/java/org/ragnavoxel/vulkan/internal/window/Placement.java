package org.ragnavoxel.vulkan.internal.window;

import static org.lwjgl.glfw.GLFW.*;

import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.GLFWVidMode;

/** Where a window lies on the desktop, or which monitor it fills. Sizes are the desktop's units. */
final class Placement {
    private final long window;

    // Where it was before it filled a monitor.
    private final int[] left = {0};
    private final int[] top = {0};
    private final int[] width = {0};
    private final int[] height = {0};

    Placement(long window) {
        this.window = window;
    }

    /**
     * Gives the window a size times a factor, or a smaller one if that would overflow a monitor.
     */
    void resize(int wantedWidth, int wantedHeight, double factor) {
        double fitted = factor;
        long monitor = glfwGetPrimaryMonitor();
        if (factor > 1 && monitor != 0) {
            glfwGetMonitorWorkarea(monitor, null, null, width, height);
            double room =
                    Math.min((double) width[0] / wantedWidth, (double) height[0] / wantedHeight);
            fitted = Math.clamp(room, 1, factor);
        }
        glfwSetWindowSize(
                window,
                Math.max(1, (int) Math.round(wantedWidth * fitted)),
                Math.max(1, (int) Math.round(wantedHeight * fitted)));
    }

    /**
     * Returns whether GLFW keeps a full-screen window above all others on a platform, so that it
     * must be minimised when it loses the focus. Elsewhere it may stay, as on a second monitor.
     */
    static boolean staysOnTop(int platform) {
        return platform == GLFW_PLATFORM_WIN32 || platform == GLFW_PLATFORM_COCOA;
    }

    boolean isFullScreen() {
        return glfwGetWindowMonitor(window) != 0;
    }

    void setFullScreen(boolean fill) {
        if (fill == isFullScreen()) {
            return;
        }
        if (!fill) {
            glfwSetWindowMonitor(window, 0, left[0], top[0], width[0], height[0], GLFW_DONT_CARE);
            return;
        }
        // Wayland tells no position, and leaves zeros.
        glfwGetWindowPos(window, left, top);
        glfwGetWindowSize(window, width, height);
        long monitor = monitorShowingMost();
        GLFWVidMode mode = monitor == 0 ? null : glfwGetVideoMode(monitor);
        if (mode != null) {
            glfwSetWindowMonitor(
                    window, monitor, 0, 0, mode.width(), mode.height(), mode.refreshRate());
        }
    }

    private long monitorShowingMost() {
        long best = glfwGetPrimaryMonitor();
        long most = 0;
        PointerBuffer monitors = glfwGetMonitors();
        for (int i = 0; monitors != null && i < monitors.limit(); i++) {
            int[] x = {0};
            int[] y = {0};
            glfwGetMonitorPos(monitors.get(i), x, y);
            GLFWVidMode mode = glfwGetVideoMode(monitors.get(i));
            long area =
                    mode == null
                            ? 0
                            : overlap(left[0], width[0], x[0], mode.width())
                                    * overlap(top[0], height[0], y[0], mode.height());
            if (area > most) {
                most = area;
                best = monitors.get(i);
            }
        }
        return best;
    }

    private static long overlap(int start, int length, int otherStart, int otherLength) {
        return Math.max(
                0,
                Math.min(start + length, otherStart + otherLength) - Math.max(start, otherStart));
    }
}

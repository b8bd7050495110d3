package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.vulkan.KHRSurface.VK_ERROR_SURFACE_LOST_KHR;
import static org.lwjgl.vulkan.VK10.VK_ERROR_DEVICE_LOST;
import static org.lwjgl.vulkan.VK10.VK_ERROR_OUT_OF_DEVICE_MEMORY;
import static org.lwjgl.vulkan.VK10.VK_ERROR_OUT_OF_HOST_MEMORY;

import org.ragnavoxel.render.GraphicsException;

/** Turns Vulkan's error codes into messages for the player. */
public final class Results {
    private Results() {}

    /** Throws if {@code result} is an error; {@code action} completes "while trying to". */
    public static void check(int result, String action) {
        if (result < 0) {
            throw failure(result, action);
        }
    }

    static GraphicsException failure(int result, String action) {
        return new GraphicsException(describe(result, action));
    }

    private static String describe(int result, String action) {
        String message =
                switch (result) {
                    case VK_ERROR_DEVICE_LOST ->
                            "The graphics device was lost while trying to %s: its driver was reset"
                                    + " or it was unplugged. Restart the game, and update the"
                                    + " graphics driver if this happens again.";
                    case VK_ERROR_OUT_OF_DEVICE_MEMORY ->
                            "The graphics device ran out of memory while trying to %s. Lower the"
                                    + " quality, the picture's size or the view distance.";
                    case VK_ERROR_OUT_OF_HOST_MEMORY ->
                            "The graphics driver ran out of main memory while trying to %s. Close"
                                    + " other programs, or lower the quality.";
                    case VK_ERROR_SURFACE_LOST_KHR ->
                            "The window was lost while trying to %s. Check the display and restart"
                                    + " the game.";
                    default ->
                            "The graphics driver failed with Vulkan error "
                                    + result
                                    + " while trying to %s. Update the graphics driver.";
                };
        return message.formatted(action);
    }
}

package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.vulkan.EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
import static org.lwjgl.vulkan.VK10.VK_FALSE;

import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicInteger;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCallbackDataEXT;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCallbackEXT;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCreateInfoEXT;

/** Logs and counts what the validation layers report, from any thread. */
public final class Validation {
    private final AtomicInteger messages = new AtomicInteger();

    /** Returns the number of warnings and errors so far. */
    public int messages() {
        return messages.get();
    }

    /** Describes a messenger that reports here for as long as {@code scope} is open. */
    VkDebugUtilsMessengerCreateInfoEXT messenger(Scope scope, MemoryStack stack) {
        var callback =
                VkDebugUtilsMessengerCallbackEXT.create(
                        (severity, types, data, _) -> report(severity, types, data));
        scope.onClose(callback::free);
        return VkDebugUtilsMessengerCreateInfoEXT.calloc(stack)
                .sType$Default()
                .messageSeverity(
                        VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT
                                | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT)
                .messageType(
                        VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT
                                | VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT
                                | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT)
                .pfnUserCallback(callback);
    }

    private int report(int severity, int types, long data) {
        var message = VkDebugUtilsMessengerCallbackDataEXT.create(data);
        String text = String.valueOf(message.pMessageString());
        if ("Loader Message".equals(message.pMessageIdNameString())
                && types == VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT) {
            // About what is installed, such as drivers for absent hardware, and not about our
            // calls.
            Log.VULKAN.log(Level.DEBUG, text);
        } else {
            messages.incrementAndGet();
            boolean error = severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
            Log.VULKAN.log(error ? Level.ERROR : Level.WARNING, text);
        }
        return VK_FALSE;
    }
}

package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
import static org.lwjgl.vulkan.EXTDebugUtils.vkCreateDebugUtilsMessengerEXT;
import static org.lwjgl.vulkan.EXTDebugUtils.vkDestroyDebugUtilsMessengerEXT;
import static org.lwjgl.vulkan.EXTValidationFeatures.VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
import static org.lwjgl.vulkan.EXTValidationFeatures.VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
import static org.lwjgl.vulkan.KHRPortabilityEnumeration.VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
import static org.lwjgl.vulkan.KHRPortabilityEnumeration.VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK10.VK_ERROR_INCOMPATIBLE_DRIVER;
import static org.lwjgl.vulkan.VK10.VK_ERROR_LAYER_NOT_PRESENT;
import static org.lwjgl.vulkan.VK10.vkCreateInstance;
import static org.lwjgl.vulkan.VK10.vkDestroyInstance;
import static org.lwjgl.vulkan.VK10.vkEnumerateInstanceExtensionProperties;
import static org.lwjgl.vulkan.VK13.VK_API_VERSION_1_3;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCreateInfoEXT;
import org.lwjgl.vulkan.VkExtensionProperties;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkValidationFeaturesEXT;
import org.ragnavoxel.render.GraphicsException;

/** Makes the Vulkan instance. */
public final class Instances {
    private static final String VALIDATION_LAYER = "VK_LAYER_KHRONOS_validation";

    private Instances() {}

    /**
     * Makes an instance that lives as long as {@code scope}.
     *
     * @param validation where the validation layers report, or null to run without them
     */
    public static VkInstance create(
            Scope scope, List<String> windowExtensions, @Nullable Validation validation) {
        try (MemoryStack stack = stackPush()) {
            var application =
                    VkApplicationInfo.calloc(stack)
                            .sType$Default()
                            .pEngineName(stack.UTF8("Ragnavoxel"))
                            .apiVersion(VK_API_VERSION_1_3);
            var info =
                    VkInstanceCreateInfo.calloc(stack)
                            .sType$Default()
                            .pApplicationInfo(application);
            List<String> extensions = new ArrayList<>(windowExtensions);
            if (hasExtension(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
                extensions.add(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
                info.flags(VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR);
            }
            VkDebugUtilsMessengerCreateInfoEXT messenger = null;
            if (validation != null) {
                extensions.add(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
                extensions.add(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
                messenger = validation.messenger(scope, stack);
                IntBuffer checks =
                        stack.ints(VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT);
                // The chained messenger hears of leaks while the instance is being destroyed.
                info.ppEnabledLayerNames(names(stack, List.of(VALIDATION_LAYER)))
                        .pNext(messenger)
                        .pNext(
                                VkValidationFeaturesEXT.calloc(stack)
                                        .sType$Default()
                                        .pEnabledValidationFeatures(checks));
            }
            info.ppEnabledExtensionNames(names(stack, extensions));
            PointerBuffer handle = stack.mallocPointer(1);
            explain(vkCreateInstance(info, null, handle));
            VkInstance instance = new VkInstance(handle.get(0), info);
            scope.onClose(() -> vkDestroyInstance(instance, null));
            if (messenger != null) {
                LongBuffer out = stack.mallocLong(1);
                check(
                        vkCreateDebugUtilsMessengerEXT(instance, messenger.pNext(0), null, out),
                        "listen to the validation layers");
                long listener = out.get(0);
                scope.onClose(() -> vkDestroyDebugUtilsMessengerEXT(instance, listener, null));
            }
            return instance;
        }
    }

    static PointerBuffer names(MemoryStack stack, List<String> names) {
        PointerBuffer pointers = stack.mallocPointer(names.size());
        for (String name : names) {
            pointers.put(stack.UTF8(name));
        }
        return pointers.flip();
    }

    private static void explain(int result) {
        if (result == VK_ERROR_LAYER_NOT_PRESENT) {
            throw new GraphicsException(
                    "Validation was asked for, but the layer "
                            + VALIDATION_LAYER
                            + " was not found. Install it (on Debian or Ubuntu: sudo apt install"
                            + " vulkan-validationlayers; elsewhere it comes with the Vulkan SDK,"
                            + " which on macOS must be installed for the whole system or be named"
                            + " by VULKAN_SDK), or run without validation.");
        }
        if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
            throw DeviceChoice.noDriver();
        }
        check(result, "start Vulkan");
    }

    private static boolean hasExtension(String name) {
        int[] count = {0};
        explain(vkEnumerateInstanceExtensionProperties((String) null, count, null));
        try (var found = VkExtensionProperties.calloc(Math.max(1, count[0]))) {
            explain(vkEnumerateInstanceExtensionProperties((String) null, count, found));
            return found.stream().anyMatch(each -> each.extensionNameString().equals(name));
        }
    }
}

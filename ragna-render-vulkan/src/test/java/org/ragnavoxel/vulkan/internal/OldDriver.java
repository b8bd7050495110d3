package org.ragnavoxel.vulkan.internal;

import static org.lwjgl.vulkan.VK11.VK_API_VERSION_1_1;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.JNI;
import org.lwjgl.system.Library;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VK;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;

/** Opens a renderer on the installed drivers, made to report Vulkan 1.1. */
final class OldDriver {
    private static final String GET_FUNCTION = "vkGetInstanceProcAddr";
    private static final ValueLayout POINTER = ValueLayout.JAVA_LONG;

    private static long realGetFunction;
    private static long realGetProperties;
    private static long oldGetProperties;

    private OldDriver() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Configuration.VULKAN_EXPLICIT_INIT.set(true);
        realGetFunction =
                Library.loadNative("org.lwjgl.vulkan", "libvulkan.so.1")
                        .getFunctionAddress(GET_FUNCTION);
        long getFunction =
                pointerTo("getFunction", FunctionDescriptor.of(POINTER, POINTER, POINTER));
        oldGetProperties = pointerTo("getProperties", FunctionDescriptor.ofVoid(POINTER, POINTER));
        VK.create(_ -> getFunction);
        StartUpTest.Opener.main(arguments);
    }

    static long getFunction(long instance, long name) {
        long real = JNI.callPPP(instance, name, realGetFunction);
        if (!MemoryUtil.memASCII(name).equals("vkGetPhysicalDeviceProperties")) {
            return real;
        }
        realGetProperties = real;
        return oldGetProperties;
    }

    static void getProperties(long device, long properties) {
        JNI.callPPV(device, properties, realGetProperties);
        MemoryUtil.memPutInt(
                properties + VkPhysicalDeviceProperties.APIVERSION, VK_API_VERSION_1_1);
    }

    @SuppressWarnings("restricted")
    private static long pointerTo(String method, FunctionDescriptor signature)
            throws ReflectiveOperationException {
        var handle =
                MethodHandles.lookup()
                        .findStatic(OldDriver.class, method, signature.toMethodType());
        return Linker.nativeLinker().upcallStub(handle, signature, Arena.global()).address();
    }
}

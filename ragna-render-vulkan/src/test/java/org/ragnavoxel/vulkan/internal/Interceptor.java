package org.ragnavoxel.vulkan.internal;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.lwjgl.system.APIUtil;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.SharedLibrary;
import org.lwjgl.vulkan.VK;
import org.ragnavoxel.vulkan.internal.device.Loader;

/**
 * Stands between the renderers that are opened while it is and the installed Vulkan library. Every
 * function is taken as one of six whole numbers, which suits each of Vulkan's that has no more.
 */
@SuppressWarnings("restricted")
final class Interceptor implements AutoCloseable {
    /** A call on its way to the driver. What its arguments point to may be changed. */
    static final class Call {
        private final long function;
        private final long[] arguments;

        private Call(long function, long[] arguments) {
            this.function = function;
            this.arguments = arguments;
        }

        long get(int index) {
            return arguments[index];
        }

        long proceed() {
            try {
                return (long) DOWN.invokeExact(MemorySegment.ofAddress(function), arguments);
            } catch (Throwable failure) {
                throw new IllegalStateException(failure);
            }
        }
    }

    interface Hook {
        long answer(Call call);
    }

    private static final int ARGUMENTS = 6;
    private static final FunctionDescriptor ANY =
            FunctionDescriptor.of(
                    JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    private static final MethodHandle DOWN =
            Linker.nativeLinker().downcallHandle(ANY).asSpreader(long[].class, ARGUMENTS);

    private final Map<String, Hook> hooks = new ConcurrentHashMap<>();
    private final SharedLibrary library;

    Interceptor() {
        Loader.load(true);
        library = APIUtil.apiCreateLibrary(((SharedLibrary) VK.getFunctionProvider()).getName());
        Hook lookUp =
                call -> {
                    String name = MemoryUtil.memASCII(call.get(1));
                    long real = call.proceed();
                    return real == 0 || !hooks.containsKey(name) ? real : stub(name, real);
                };
        on("vkGetInstanceProcAddr", lookUp);
        on("vkGetDeviceProcAddr", lookUp);
        long entry =
                stub("vkGetInstanceProcAddr", library.getFunctionAddress("vkGetInstanceProcAddr"));
        VK.destroy();
        VK.create(_ -> entry);
    }

    /** Hooks a function for renderers yet to be opened. */
    void on(String function, Hook hook) {
        hooks.put(function, hook);
    }

    @Override
    public void close() {
        VK.destroy();
        VK.create(library);
    }

    long dispatch(String name, long real, long[] arguments) {
        return hooks.get(name).answer(new Call(real, arguments));
    }

    /** A stub is never freed, as a renderer that was abandoned may still be in it. */
    private long stub(String name, long real) {
        try {
            var method =
                    Interceptor.class.getDeclaredMethod(
                            "dispatch", String.class, long.class, long[].class);
            MethodHandle target =
                    MethodHandles.insertArguments(
                                    MethodHandles.lookup().unreflect(method), 0, this, name, real)
                            .asCollector(long[].class, ARGUMENTS);
            return Linker.nativeLinker().upcallStub(target, ANY, Arena.global()).address();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("No dispatch", e);
        }
    }
}

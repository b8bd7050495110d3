package org.ragnavoxel.vulkan.internal.device;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.vkCreateComputePipelines;
import static org.lwjgl.vulkan.VK10.vkCreateShaderModule;
import static org.lwjgl.vulkan.VK10.vkDestroyShaderModule;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.CRC32C;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.lwjgl.vulkan.VkSpecializationInfo;
import org.lwjgl.vulkan.VkSpecializationMapEntry;

/** Turns the SPIR-V in the jar into compute pipelines. Any thread may call it. */
public final class ShaderFiles {
    private static final String FOLDER = "/org/ragnavoxel/vulkan/internal/pass/";

    private ShaderFiles() {}

    /** Returns a pipeline for the caller to destroy, with the values of the constants from 0 on. */
    public static long compile(
            VkDevice device, PipelineCache cache, long layout, String file, int[] constants) {
        long start = System.nanoTime();
        try (MemoryStack stack = stackPush();
                Scope loaded = new Scope()) {
            byte[] bytes = read(file);
            ByteBuffer code = MemoryUtil.memAlloc(bytes.length).put(0, bytes);
            loaded.onClose(() -> MemoryUtil.memFree(code));
            LongBuffer out = stack.mallocLong(1);
            var moduleInfo = VkShaderModuleCreateInfo.calloc(stack).sType$Default().pCode(code);
            check(vkCreateShaderModule(device, moduleInfo, null, out), "load " + file);
            long module = out.get(0);
            loaded.onClose(() -> vkDestroyShaderModule(device, module, null));

            var entries = VkSpecializationMapEntry.calloc(constants.length, stack);
            ByteBuffer values = stack.malloc(constants.length * Integer.BYTES);
            values.asIntBuffer().put(constants);
            for (int id = 0; id < constants.length; id++) {
                entries.get(id).set(id, id * Integer.BYTES, Integer.BYTES);
            }
            var constant = VkSpecializationInfo.calloc(stack).pMapEntries(entries).pData(values);
            var info = VkComputePipelineCreateInfo.calloc(1, stack).sType$Default().layout(layout);
            info.stage()
                    .sType$Default()
                    .stage(VK_SHADER_STAGE_COMPUTE_BIT)
                    .module(module)
                    .pName(stack.UTF8("main"))
                    .pSpecializationInfo(constant);
            check(
                    vkCreateComputePipelines(device, cache.handle(), info, null, out),
                    "compile " + file);
            long ms = (System.nanoTime() - start) / 1_000_000;
            Log.VULKAN.log(Level.DEBUG, () -> "Compiled " + file + " in " + ms + " ms");
            return out.get(0);
        }
    }

    /** Returns the bytes of a shader's code, which the time to compile it roughly follows. */
    public static int sizeOf(String file) {
        return read(file).length;
    }

    /** Returns a short text that changes with any of some shaders. */
    public static String fingerprint(List<String> files) {
        var sum = new CRC32C();
        files.forEach(file -> sum.update(read(file)));
        return "%08x".formatted(sum.getValue());
    }

    /** Returns the words of each line of a table that the build has written beside the shaders. */
    public static List<List<String>> table(String file) {
        return new String(read(file), StandardCharsets.UTF_8)
                .lines()
                .map(line -> List.of(line.split(" ", -1)))
                .toList();
    }

    private static byte[] read(String file) {
        try (InputStream in = ShaderFiles.class.getResourceAsStream(FOLDER + file)) {
            if (in == null) {
                throw new IllegalStateException(
                        "The shader " + file + " is missing. Maven's compile phase makes it.");
            }
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the shader " + file, e);
        }
    }
}

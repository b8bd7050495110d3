package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.vkCreateComputePipelines;
import static org.lwjgl.vulkan.VK10.vkCreateShaderModule;
import static org.lwjgl.vulkan.VK10.vkDestroyPipeline;
import static org.lwjgl.vulkan.VK10.vkDestroyShaderModule;
import static org.ragnavoxel.vulkan.internal.device.Results.check;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.lwjgl.vulkan.VkSpecializationInfo;
import org.lwjgl.vulkan.VkSpecializationMapEntry;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.Scope;

/**
 * Compiles the shaders for a quality and a choice of effects. A driver takes up to a second for
 * each, so they are compiled side by side, and only their first use waits.
 */
final class Pipelines {
    private static final int QUALITY_SHIFT = 16;

    private record Variant(Shader shader, int constant) {}

    private final VkDevice device;
    private final long layout;
    private final Quality quality;
    private final List<Shader> shaders;
    private final Map<Variant, CompletableFuture<Long>> compiled = new HashMap<>();
    private final Map<Shader, CompletableFuture<Long>> chosen = new EnumMap<>(Shader.class);
    private int effects;

    /** The pipelines live as long as {@code scope}. */
    Pipelines(Scope scope, Gpu gpu, long layout, Quality quality, List<Shader> shaders) {
        device = gpu.device();
        this.layout = layout;
        this.quality = quality;
        this.shaders = shaders;
        scope.onClose(this::destroy);
    }

    /** Switches to a configuration's effects, and starts compiling what is new. */
    @SuppressWarnings("EnumOrdinal") // The shader build gives the macros the same numbers.
    void choose(RendererConfig config) {
        effects = 0;
        for (Effect effect : Effect.values()) {
            effects |= config.isOn(effect, quality) ? Shader.bitOf(effect) : 0;
        }
        for (Shader shader : shaders) {
            var variant =
                    new Variant(
                            shader,
                            (effects & shader.effects) | (quality.ordinal() << QUALITY_SHIFT));
            chosen.put(shader, compiled.computeIfAbsent(variant, this::start));
        }
    }

    boolean isOn(Effect effect) {
        return (effects & Shader.bitOf(effect)) != 0;
    }

    long of(Shader shader) {
        try {
            return Objects.requireNonNull(chosen.get(shader)).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private CompletableFuture<Long> start(Variant variant) {
        return CompletableFuture.supplyAsync(
                () -> compile(variant), Thread.ofPlatform().name("ragna-shader").daemon()::start);
    }

    private long compile(Variant variant) {
        String file = variant.shader().file();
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

            var constant =
                    VkSpecializationInfo.calloc(stack)
                            .pMapEntries(
                                    VkSpecializationMapEntry.calloc(1, stack).size(Integer.BYTES))
                            .pData(stack.malloc(Integer.BYTES).putInt(0, variant.constant()));
            var info = VkComputePipelineCreateInfo.calloc(1, stack).sType$Default().layout(layout);
            info.stage()
                    .sType$Default()
                    .stage(VK_SHADER_STAGE_COMPUTE_BIT)
                    .module(module)
                    .pName(stack.UTF8("main"))
                    .pSpecializationInfo(constant);
            check(vkCreateComputePipelines(device, 0, info, null, out), "compile " + file);
            return out.get(0);
        }
    }

    private void destroy() {
        for (CompletableFuture<Long> pipeline : compiled.values()) {
            vkDestroyPipeline(device, pipeline.exceptionally(_ -> VK_NULL_HANDLE).join(), null);
        }
    }

    private static byte[] read(String file) {
        try (InputStream in = Pipelines.class.getResourceAsStream(file)) {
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

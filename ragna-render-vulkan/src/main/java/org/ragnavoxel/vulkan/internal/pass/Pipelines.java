package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.vkDestroyPipeline;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.lwjgl.vulkan.VkDevice;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.ShaderFiles;

/**
 * Compiles the shaders for a quality and a choice of effects. A driver takes up to a second for
 * each, so some are compiled ahead, side by side, and only a first use waits.
 */
final class Pipelines {
    private static final int QUALITY_SHIFT = 16;

    private record Variant(Shader shader, int constant) {}

    private final VkDevice device;
    private final long layout;
    private final Quality quality;
    private final Set<Shader> ahead;
    private final Map<Variant, CompletableFuture<Long>> compiled = new HashMap<>();
    private final Map<Shader, CompletableFuture<Long>> chosen = new EnumMap<>(Shader.class);
    private int effects;

    /** The pipelines live as long as {@code scope}. Those not {@code ahead} wait for a use. */
    Pipelines(Scope scope, Gpu gpu, long layout, Quality quality, Set<Shader> ahead) {
        device = gpu.device();
        this.layout = layout;
        this.quality = quality;
        this.ahead = ahead;
        scope.onClose(this::destroy);
    }

    /** Switches to a configuration's effects, and starts compiling what is new. */
    void choose(RendererConfig config) {
        effects = 0;
        for (Effect effect : Effect.values()) {
            effects |= config.isOn(effect, quality) ? Shader.bitOf(effect) : 0;
        }
        chosen.clear();
        for (Shader shader : ahead) {
            chosen.put(shader, variantOf(shader));
        }
    }

    boolean isOn(Effect effect) {
        return (effects & Shader.bitOf(effect)) != 0;
    }

    long of(Shader shader) {
        try {
            return chosen.computeIfAbsent(shader, this::variantOf).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @SuppressWarnings("EnumOrdinal") // The shader build gives the macros the same numbers.
    private CompletableFuture<Long> variantOf(Shader shader) {
        int constant = (effects & shader.effects) | (quality.ordinal() << QUALITY_SHIFT);
        return compiled.computeIfAbsent(new Variant(shader, constant), this::start);
    }

    private CompletableFuture<Long> start(Variant variant) {
        return CompletableFuture.supplyAsync(
                () ->
                        ShaderFiles.compile(
                                device, layout, variant.shader().file(), variant.constant()),
                Thread.ofPlatform().name("ragna-shader").daemon()::start);
    }

    private void destroy() {
        for (CompletableFuture<Long> pipeline : compiled.values()) {
            vkDestroyPipeline(device, pipeline.exceptionally(_ -> VK_NULL_HANDLE).join(), null);
        }
    }
}

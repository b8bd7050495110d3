package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.vkDestroyPipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.lwjgl.vulkan.VkDevice;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.Patience;
import org.ragnavoxel.vulkan.internal.device.PipelineCache;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.device.ShaderFiles;

/**
 * Compiles the shaders for a quality and a choice of effects. A driver takes up to a second for
 * each, so some are compiled ahead, side by side, and only a first use waits.
 */
final class Pipelines {
    /** A variant has a bit for each effect above the lowest, and the quality from this one on. */
    private static final int QUALITY_SHIFT = 28;

    private static final int CONSTANTS = 1 + Effect.values().length;

    private record Variant(Shader shader, int constant) {}

    private final VkDevice device;
    private final Patience patience;
    private final PipelineCache cache;
    private final List<Descriptors> descriptors;
    private final Executor threads = newThreads();

    /** In the order of compiling: what every frame needs, the largest first, and then the rest. */
    private final List<Shader> ahead = new ArrayList<>();

    private final IdentityHashMap<Shader, Integer> urgency = new IdentityHashMap<>();
    private final Map<Variant, CompletableFuture<Long>> compiled = new HashMap<>();
    private final IdentityHashMap<Shader, CompletableFuture<Long>> chosen = new IdentityHashMap<>();
    private final List<CompletableFuture<?>> jobs = new ArrayList<>();
    private final AtomicInteger compiling = new AtomicInteger();
    private int constant;

    /** The pipelines live as long as {@code scope}. */
    Pipelines(Scope scope, Gpu gpu, Patience patience) {
        device = gpu.device();
        this.patience = patience;
        long bilinear = Descriptors.sampler(scope, device, true);
        long nearest = Descriptors.sampler(scope, device, false);
        descriptors =
                Shader.ALL.stream()
                        .map(it -> new Descriptors(scope, device, it, bilinear, nearest))
                        .toList();
        List<String> files = Shader.ALL.stream().map(Shader::file).toList();
        cache = new PipelineCache(scope, gpu, ShaderFiles.fingerprint(files));
        scope.onClose(() -> destroy(scope));
    }

    /** More at once would be no faster, and a driver takes much memory for each. */
    private static Executor newThreads() {
        int cores = Runtime.getRuntime().availableProcessors();
        var pool =
                new ThreadPoolExecutor(
                        cores,
                        cores,
                        1,
                        TimeUnit.MILLISECONDS,
                        new LinkedBlockingQueue<>(),
                        Thread.ofPlatform().name("ragna-shader").daemon().factory());
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    /**
     * Has a shader compiled as soon as it is chosen. Any other waits for its first use.
     *
     * @param occasional whether many frames do without it, so that the first need not wait for it
     */
    void compileAhead(Shader shader, boolean occasional) {
        urgency.put(shader, occasional ? 0 : ShaderFiles.sizeOf(shader.file()));
        ahead.add(shader);
        ahead.sort(Comparator.comparingInt(each -> -urgency.getOrDefault(each, 0)));
    }

    Descriptors descriptorsOf(Shader shader) {
        return descriptors.get(shader.index());
    }

    /** Switches to a quality and a configuration's effects, and starts compiling what is new. */
    void choose(RendererConfig config, Quality quality) {
        constant = constantOf(config, quality);
        chosen.clear();
        for (Shader shader : ahead) {
            chosen.put(shader, variantOf(shader, constant));
        }
    }

    /** Starts compiling for a later {@link #choose}, and returns whether that would not wait. */
    boolean prepare(RendererConfig config, Quality quality) {
        boolean ready = true;
        for (Shader shader : ahead) {
            ready &= variantOf(shader, constantOf(config, quality)).isDone();
        }
        return ready;
    }

    boolean isOn(Effect effect) {
        return (constant & bitOf(effect)) != 0;
    }

    long of(Shader shader) {
        CompletableFuture<Long> pipeline = chosen.get(shader);
        if (pipeline == null) {
            pipeline = variantOf(shader, constant);
            chosen.put(shader, pipeline);
        }
        if (!patience.outlasts(pipeline)) {
            throw patience.failure("compile " + shader.file());
        }
        try {
            return pipeline.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    @SuppressWarnings("EnumOrdinal") // The shader build gives the macros the same numbers.
    private static int constantOf(RendererConfig config, Quality quality) {
        int constant = quality.ordinal() << QUALITY_SHIFT;
        for (Effect effect : Effect.values()) {
            constant |= config.isOn(effect, quality) ? bitOf(effect) : 0;
        }
        return constant;
    }

    @SuppressWarnings("EnumOrdinal") // The shader build gives the constants the same numbers.
    private static int bitOf(Effect effect) {
        return 2 << effect.ordinal();
    }

    private CompletableFuture<Long> variantOf(Shader shader, int all) {
        int own = all & (shader.constants() | (-(shader.constants() & 1) << QUALITY_SHIFT));
        return compiled.computeIfAbsent(new Variant(shader, own), this::start);
    }

    /** The last to finish saves the cache, so that a game that is killed later still has it. */
    private CompletableFuture<Long> start(Variant variant) {
        compiling.incrementAndGet();
        String file = variant.shader().file();
        long layout = descriptorsOf(variant.shader()).pipelineLayout();
        int[] values = new int[CONSTANTS];
        Arrays.setAll(values, id -> variant.constant() >> id & 1);
        values[0] = variant.constant() >> QUALITY_SHIFT;
        var pipeline =
                CompletableFuture.supplyAsync(
                        () -> ShaderFiles.compile(device, cache, layout, file, values), threads);
        jobs.add(
                pipeline.whenCompleteAsync(
                        (_, _) -> {
                            if (compiling.decrementAndGet() == 0) {
                                cache.save();
                            }
                        },
                        threads));
        return pipeline;
    }

    private void destroy(Scope scope) {
        if (!jobs.stream().allMatch(patience::outlasts)) {
            scope.abandon();
            return;
        }
        for (CompletableFuture<Long> pipeline : compiled.values()) {
            vkDestroyPipeline(device, pipeline.exceptionally(_ -> VK_NULL_HANDLE).join(), null);
        }
    }
}

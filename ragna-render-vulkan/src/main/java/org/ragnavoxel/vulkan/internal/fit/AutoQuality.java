package org.ragnavoxel.vulkan.internal.fit;

import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.vulkan.internal.device.CacheFile;
import org.ragnavoxel.vulkan.internal.device.Gpu;
import org.ragnavoxel.vulkan.internal.device.Log;
import org.ragnavoxel.vulkan.internal.device.Patience;
import org.ragnavoxel.vulkan.internal.device.Scope;

/** Finds the preset that suits a game on a device, and remembers it for later starts. */
public final class AutoQuality {
    private final @Nullable CacheFile file;
    private final Calibration calibration;
    private CompletableFuture<?> written = CompletableFuture.completedFuture(true);

    /** Closing {@code scope} waits for what is being written. */
    public AutoQuality(Scope scope, Gpu gpu, Patience patience, BackendProvider.Request request) {
        Quality asked = request.quality();
        long budget = gpu.memory().budgetBytes();
        Preset start;
        if (request.adaptive() && !request.headless()) {
            // The title stands for the game, as another's frames may cost far more or less.
            file =
                    new CacheFile(
                            "quality-%s-%08x-%s.bin"
                                    .formatted(
                                            gpu.info().id(),
                                            request.title().hashCode(),
                                            asked == null ? "AUTO" : asked));
            start = Preset.parse(file.read()).orElse(Preset.guess(gpu.info(), budget, asked));
        } else {
            file = null;
            start = Preset.fixed(gpu.info(), asked);
        }
        calibration =
                asked == null
                        ? new Calibration(start, Quality.LOW, Preset.highestWithin(budget))
                        : new Calibration(start, asked, asked);
        scope.onClose(() -> patience.outlasts(written));
    }

    public Quality quality() {
        return preset().quality();
    }

    Preset preset() {
        return calibration.preset();
    }

    boolean adapts() {
        return file != null;
    }

    void add(Calibration.Frame frame) {
        CacheFile kept = file;
        if (kept != null && calibration.add(frame)) {
            Preset preset = preset();
            Log.VULKAN.log(Level.DEBUG, "By measured frames, the device gets " + preset);
            written =
                    written.thenRunAsync(
                            () -> kept.write(preset.toBytes()),
                            job -> Thread.ofPlatform().name("ragna-quality").daemon().start(job));
        }
    }
}

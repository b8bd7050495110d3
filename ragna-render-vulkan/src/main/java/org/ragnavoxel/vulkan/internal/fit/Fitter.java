package org.ragnavoxel.vulkan.internal.fit;

import static org.ragnavoxel.render.RendererConfig.MIN_RENDER_SCALE;

import java.lang.System.Logger.Level;
import java.util.OptionalDouble;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.vulkan.internal.device.GpuMemory;
import org.ragnavoxel.vulkan.internal.device.Log;
import org.ragnavoxel.vulkan.internal.pass.FrameMeter;
import org.ragnavoxel.vulkan.internal.pass.Passes;
import org.ragnavoxel.vulkan.internal.pass.Resolution;
import org.ragnavoxel.vulkan.internal.section.SectionStore;

/**
 * Fits the quality, the resolution and the meshes of each frame to the device's speed and memory.
 */
public final class Fitter {
    private static final int FRAMES_A_REVIEW = 16;

    private final GpuMemory memory;
    private final AutoQuality auto;
    private final Passes passes;
    private final SectionStore store;
    private final long maxMeshBytes;
    private final DynamicScale dynamic = new DynamicScale();
    private long frames;
    private long framesMeasured;
    private double allocatedScale = 1;
    private boolean warned;

    public Fitter(
            GpuMemory memory,
            AutoQuality auto,
            Passes passes,
            SectionStore store,
            long maxMeshBytes) {
        this.memory = memory;
        this.auto = auto;
        this.passes = passes;
        this.store = store;
        this.maxMeshBytes = maxMeshBytes;
    }

    /** Returns the render scale that a picture of a size would have now. */
    public double renderScale(int width, int height) {
        return drawnScale(largestScale(width, height));
    }

    private double drawnScale(double largest) {
        return config().targetFrameRate().isPresent() ? dynamic.scale(largest) : largest;
    }

    /** Returns the scale that the render targets would be made for. */
    private double largestScale(int width, int height) {
        if (width == 0 || height == 0) {
            return allocatedScale;
        }
        MemoryPlan plan = plan();
        double scale = wantedScale(width, height);
        // The scale in use has some slack, or it would follow every wobble of the budget.
        while (scale > MIN_RENDER_SCALE
                && bytesOf(width, height, scale)
                        > plan.pictureRoom() + (scale == allocatedScale ? plan.slack() : 0)) {
            double below = (Math.ceil(scale * Preset.SCALE_STEPS - 1e-6) - 1) / Preset.SCALE_STEPS;
            scale = Math.max(MIN_RENDER_SCALE, below);
        }
        return scale;
    }

    /** Gives the meshes the room that a picture of a size leaves them. */
    public void fitMeshes(int width, int height) {
        MemoryPlan plan = plan();
        long room = plan.meshRoom(bytesOf(width, height, wantedScale(width, height)));
        store.setRoom(Math.min(room, maxMeshBytes), room + plan.slack());
    }

    /** Gets the passes and the meshes ready for a frame of a size. It may wait for the GPU. */
    public void fitFrame(int width, int height) {
        if (++frames % FRAMES_A_REVIEW == 0) {
            memory.review();
        }
        measure(width, height);
        passes.approach(config().quality().orElse(auto.quality()));
        allocatedScale = largestScale(width, height);
        if (allocatedScale < wantedScale(width, height) && !warned) {
            warned = true;
            Log.VULKAN.log(
                    Level.WARNING,
                    "A picture of %d x %d is drawn at a render scale of %.2f, to fit into %d MiB of graphics memory"
                            .formatted(width, height, allocatedScale, memory.budgetBytes() >> 20));
        }
        passes.resize(
                Resolution.of(width, height, allocatedScale),
                Resolution.of(width, height, drawnScale(allocatedScale)));
        fitMeshes(width, height);
    }

    /** Only a frame that shows a world tells, and only on a device that has timestamps. */
    private void measure(int width, int height) {
        FrameMeter meter = passes.meter();
        boolean fresh = meter.framesFinished() != framesMeasured;
        framesMeasured = meter.framesFinished();
        if (!fresh || meter.gpuMs() <= 0) {
            return;
        }
        OptionalDouble rate = config().targetFrameRate();
        if (rate.isPresent()) {
            dynamic.add(meter.gpuMs(), meter.renderScale(), 1000 / rate.getAsDouble());
        } else if (calibrates() && meter.quadsDrawn() > 0 && passes.quality() == auto.quality()) {
            OptionalDouble asked = config().renderScale();
            long full = Resolution.of(width, height, asked.orElse(1)).pixels();
            long drawn = Resolution.of(width, height, allocatedScale).pixels();
            auto.add(new Calibration.Frame(meter.gpuMs(), drawn, full, asked.isEmpty()));
        }
    }

    /** What was measured for one quality says nothing of another that the game has switched to. */
    private boolean calibrates() {
        return auto.adapts() && config().quality().orElse(auto.quality()) == auto.quality();
    }

    private double wantedScale(int width, int height) {
        RendererConfig config = config();
        if (config.renderScale().isPresent() || config.targetFrameRate().isPresent()) {
            return config.renderScale().orElse(1);
        }
        long pixels = (long) width * height;
        return calibrates()
                ? auto.preset().scaleFor(pixels)
                : Preset.usualScale(passes.quality(), pixels);
    }

    private RendererConfig config() {
        return passes.atmosphere().config();
    }

    private long bytesOf(int width, int height, double scale) {
        return passes.bytesOf(Resolution.of(width, height, scale)) + memory.swapchainBytes();
    }

    private MemoryPlan plan() {
        long picture = passes.targetBytes() + memory.swapchainBytes();
        long other = memory.usedBytes() - picture - store.pageBytes();
        return new MemoryPlan(memory.budgetBytes(), other, picture, store.pageBytes());
    }
}

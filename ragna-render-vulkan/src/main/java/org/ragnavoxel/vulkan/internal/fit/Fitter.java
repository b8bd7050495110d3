package org.ragnavoxel.vulkan.internal.fit;

import static org.ragnavoxel.render.RendererConfig.MIN_RENDER_SCALE;

import java.lang.System.Logger.Level;
import java.util.OptionalDouble;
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
    private long frames;
    private long framesMeasured;
    private double drawnScale = 1;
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
        if (width == 0 || height == 0) {
            return drawnScale;
        }
        MemoryPlan plan = plan();
        double scale = wantedScale(width, height);
        // The scale in use has some slack, or it would follow every wobble of the budget.
        while (scale > MIN_RENDER_SCALE
                && bytesOf(width, height, scale)
                        > plan.pictureRoom() + (scale == drawnScale ? plan.slack() : 0)) {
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
        passes.approach(auto.quality());
        drawnScale = renderScale(width, height);
        if (drawnScale < wantedScale(width, height) && !warned) {
            warned = true;
            Log.VULKAN.log(
                    Level.WARNING,
                    "A picture of %d x %d is drawn at a render scale of %.2f, to fit into %d MiB of graphics memory"
                            .formatted(width, height, drawnScale, memory.budgetBytes() >> 20));
        }
        passes.resize(Resolution.of(width, height, drawnScale));
        fitMeshes(width, height);
    }

    /** Only a frame that shows a world tells, and only on a device that has timestamps. */
    private void measure(int width, int height) {
        FrameMeter meter = passes.meter();
        boolean fresh = meter.framesFinished() != framesMeasured;
        framesMeasured = meter.framesFinished();
        if (fresh
                && auto.adapts()
                && meter.gpuMs() > 0
                && meter.quadsDrawn() > 0
                && passes.quality() == auto.quality()) {
            OptionalDouble asked = passes.atmosphere().config().renderScale();
            long full = Resolution.of(width, height, asked.orElse(1)).pixels();
            long drawn = Resolution.of(width, height, drawnScale).pixels();
            auto.add(new Calibration.Frame(meter.gpuMs(), drawn, full, asked.isEmpty()));
        }
    }

    private double wantedScale(int width, int height) {
        return passes.atmosphere()
                .config()
                .renderScale()
                .orElse(auto.preset().scaleFor((long) width * height));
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

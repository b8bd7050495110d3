package org.ragnavoxel.vulkan.internal;

import java.util.List;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.vulkan.internal.device.Validation;
import org.ragnavoxel.vulkan.internal.pass.FrameMeter;
import org.ragnavoxel.vulkan.internal.pass.Passes;
import org.ragnavoxel.vulkan.internal.section.SectionStore;

/** Reads each figure from the part of the renderer that keeps it. */
final class LiveStats implements RenderStats {
    private final Passes passes;
    private final SectionStore store;
    private final FrameLoop frames;
    private final Validation validation;

    LiveStats(Passes passes, SectionStore store, FrameLoop frames, Validation validation) {
        this.passes = passes;
        this.store = store;
        this.frames = frames;
        this.validation = validation;
    }

    @Override
    public long framesFinished() {
        return passes.meter().framesFinished();
    }

    @Override
    public double gpuMs() {
        return passes.meter().gpuMs();
    }

    @Override
    public List<String> passNames() {
        return FrameMeter.PASSES;
    }

    @Override
    public double passMs(int index) {
        return passes.meter().passMs(index);
    }

    @Override
    public long quadsDrawn() {
        return passes.meter().quadsDrawn();
    }

    @Override
    public long quadsResident() {
        return store.quadsResident();
    }

    @Override
    public double waitMs() {
        return frames.waitNanos() * 1e-6;
    }

    @Override
    public int validationMessages() {
        return validation.messages();
    }

    @Override
    public int holePixels() {
        return passes.holePixels();
    }

    @Override
    public double coarseShare() {
        return passes.coarseShare();
    }
}

package org.ragnavoxel.vulkan.internal;

import java.util.List;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.vulkan.internal.device.GpuMemory;
import org.ragnavoxel.vulkan.internal.device.Validation;
import org.ragnavoxel.vulkan.internal.pass.Passes;
import org.ragnavoxel.vulkan.internal.section.SectionStore;

/** Reads each figure from the part of the renderer that keeps it. */
final class LiveStats implements RenderStats {
    private final Guard guard;
    private final GpuMemory memory;
    private final Passes passes;
    private final SectionStore store;
    private final FrameLoop frames;
    private final Validation validation;

    LiveStats(
            Guard guard,
            GpuMemory memory,
            Passes passes,
            SectionStore store,
            FrameLoop frames,
            Validation validation) {
        this.guard = guard;
        this.memory = memory;
        this.passes = passes;
        this.store = store;
        this.frames = frames;
        this.validation = validation;
    }

    @Override
    public long framesFinished() {
        guard.requireOwner();
        return passes.meter().framesFinished();
    }

    @Override
    public double gpuMs() {
        guard.requireOwner();
        return passes.meter().gpuMs();
    }

    @Override
    public List<String> passNames() {
        guard.requireOwner();
        return passes.meter().passNames();
    }

    @Override
    public double passMs(int index) {
        guard.requireOwner();
        return passes.meter().passMs(index);
    }

    @Override
    public long quadsDrawn() {
        guard.requireOwner();
        return passes.meter().quadsDrawn();
    }

    @Override
    public long quadsResident() {
        guard.requireOwner();
        return store.quadsResident();
    }

    @Override
    public long memoryBytes() {
        guard.requireOwner();
        return memory.usedBytes();
    }

    @Override
    public long memoryBudgetBytes() {
        guard.requireOwner();
        return memory.budgetBytes();
    }

    @Override
    public double waitMs() {
        guard.requireOwner();
        return frames.waitNanos() * 1e-6;
    }

    @Override
    public int validationMessages() {
        guard.requireOwner();
        return validation.messages();
    }

    @Override
    public int holePixels() {
        guard.requireOwner();
        return passes.holePixels();
    }

    @Override
    public double coarseShare() {
        guard.requireOwner();
        return passes.coarseShare();
    }
}

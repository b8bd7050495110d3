package org.ragnavoxel.vulkan.internal.pass;

import java.util.List;
import org.ragnavoxel.vulkan.internal.device.CopyList;

/** Passes that the GPU may run at once. The first run of each needs nothing of the others. */
record SideBySide(List<Pass> passes) implements Pass {
    SideBySide(Pass... passes) {
        this(List.of(passes));
    }

    @Override
    public void listUploads(Frame frame, CopyList copies) {
        for (int i = 0; i < passes.size(); i++) {
            passes.get(i).listUploads(frame, copies);
        }
    }

    @Override
    public void prepare(Frame frame) {
        for (int i = 0; i < passes.size(); i++) {
            passes.get(i).prepare(frame);
        }
    }

    @Override
    public void record(Frame frame) {
        frame.sideBySide(passes);
    }
}

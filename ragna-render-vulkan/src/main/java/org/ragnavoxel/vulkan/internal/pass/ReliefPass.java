package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.render.Quality;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Use;

/** Reads from depth the lie of the land behind its steps, and how much light reaches it. */
final class ReliefPass {
    private final long pipeline;

    ReliefPass(Pipelines pipelines, Quality quality) {
        pipeline = pipelines.compute("relief", quality);
    }

    void record(Commands commands, Targets targets) {
        targets.opaque.surface().read(commands, Use.SAMPLED);
        targets.opaque.depth().read(commands, Use.SAMPLED);
        targets.relief.overwrite(commands, Use.COMPUTE);
        WorkGroup.forEachPixel(commands, pipeline, targets);
    }
}

package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.render.Quality;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Use;

/** Lays the nearest water or glass over the lit picture, which water also mirrors. */
final class TranslucentPass {
    private final long pipeline;

    TranslucentPass(Pipelines pipelines, Quality quality) {
        pipeline = pipelines.compute("translucent", quality);
    }

    void record(Commands commands, Targets targets) {
        targets.opaque.surface().read(commands, Use.SAMPLED);
        targets.opaque.depth().read(commands, Use.SAMPLED);
        targets.translucent.surface().read(commands, Use.SAMPLED);
        targets.translucent.depth().read(commands, Use.SAMPLED);
        targets.radiance.read(commands, Use.SAMPLED);
        targets.composite.overwrite(commands, Use.COMPUTE);
        WorkGroup.forEachPixel(commands, pipeline, targets);
    }
}

package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.render.Quality;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Use;

/** Lights the opaque layer and joins it with the sky and the haze, in high dynamic range. */
final class LightPass {
    private final long pipeline;

    LightPass(Pipelines pipelines, Quality quality) {
        pipeline = pipelines.compute("light", quality);
    }

    void record(Commands commands, Targets targets) {
        targets.opaque.surface().read(commands, Use.SAMPLED);
        targets.opaque.depth().read(commands, Use.SAMPLED);
        targets.translucent.surface().read(commands, Use.SAMPLED);
        targets.translucent.depth().read(commands, Use.SAMPLED);
        targets.relief.read(commands, Use.SAMPLED);
        targets.radiance.overwrite(commands, Use.COMPUTE);
        WorkGroup.forEachPixel(commands, pipeline, targets);
    }
}

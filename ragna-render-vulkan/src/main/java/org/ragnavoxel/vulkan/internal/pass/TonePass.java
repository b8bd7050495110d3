package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.render.Quality;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.Use;

/** Smooths edges, and maps radiance to the dithered sRGB picture. */
final class TonePass {
    private final long pipeline;

    TonePass(Pipelines pipelines, Quality quality) {
        pipeline = pipelines.compute("tone", quality);
    }

    void record(Commands commands, Targets targets) {
        targets.composite.read(commands, Use.SAMPLED);
        targets.picture.overwrite(commands, Use.COMPUTE);
        WorkGroup.forEachPixel(commands, pipeline, targets);
    }
}

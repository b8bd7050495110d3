package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.vulkan.internal.section.Actors;

/** Sums the point lights on each visibility layer. The layers take turns in one image. */
final class LampPass implements Pass {
    // As visibility.glsl numbers them.
    private static final int OPAQUE_LAYER = 0;

    private final Shader shader;
    private final Actors actors;

    LampPass(PassSetup setup) {
        shader = setup.shader("lamps");
        actors = setup.actors();
        setup.image("LAMPLIGHT", Format.RGBA16F);
    }

    @Override
    public void record(Frame frame) {
        light(frame, OPAQUE_LAYER);
    }

    private void light(Frame frame, int layer) {
        if (actors.lightCount() > 0) {
            frame.with(layer, 0, 0).pixels(shader);
        }
    }
}

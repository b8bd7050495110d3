package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.render.Effect;

/** Traces the shadows of the sun or the moon. */
final class ShadowPass implements Pass {
    private final Shader shader;

    ShadowPass(PassSetup setup) {
        shader = setup.shader("shadow");
        setup.image("SHADOW", Format.RGBA8);
    }

    @Override
    public void record(Frame frame) {
        if (frame.isOn(Effect.SHADOWS)) {
            frame.pixels(shader);
        }
    }
}

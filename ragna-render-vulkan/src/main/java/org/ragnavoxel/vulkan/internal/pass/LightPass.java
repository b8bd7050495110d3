package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.render.Effect;
import org.ragnavoxel.vulkan.internal.section.MaterialTable;

/** Lights the opaque faces, and adds the haze, the sky, and what glossy faces mirror. */
final class LightPass implements Pass {
    private final Shader light;
    private final Shader mirror;
    private final MaterialTable materials;

    LightPass(PassSetup setup) {
        light = setup.shader("light");
        mirror = setup.occasionalShader("mirror");
        materials = setup.store().materials();
        setup.image("RADIANCE", Format.RGBA16F);
    }

    @Override
    public void record(Frame frame) {
        frame.pixels(light);
        if (frame.isOn(Effect.REFLECTIONS) && materials.hasMirrors()) {
            frame.pixels(mirror);
        }
    }
}

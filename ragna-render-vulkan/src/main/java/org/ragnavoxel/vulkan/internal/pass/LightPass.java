package org.ragnavoxel.vulkan.internal.pass;

/** Lights the opaque faces, and adds the haze and the sky. */
final class LightPass implements Pass {
    private final Shader shader;

    LightPass(PassSetup setup) {
        shader = setup.shader("light");
        setup.image("RADIANCE", Format.RGBA16F);
    }

    @Override
    public void record(Frame frame) {
        frame.pixels(shader);
    }
}

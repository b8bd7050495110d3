package org.ragnavoxel.vulkan.internal.pass;

/** Lays water, glass and light shafts over the opaque faces. */
final class TranslucentPass implements Pass {
    private final Shader shader;

    TranslucentPass(PassSetup setup) {
        shader = setup.shader("translucent");
        setup.image("COMPOSITE", Format.RGBA16F);
    }

    @Override
    public void record(Frame frame) {
        frame.pixels(shader);
    }
}

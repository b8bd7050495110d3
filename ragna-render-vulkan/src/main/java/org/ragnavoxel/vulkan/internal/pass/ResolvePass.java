package org.ragnavoxel.vulkan.internal.pass;

/** Blends the frame into the history (TAA). */
final class ResolvePass implements Pass {
    private final Shader shader;

    ResolvePass(PassSetup setup) {
        shader = setup.shader("resolve");
        setup.history("RESOLVED", Format.RGBA16F, Extent.DRAWN);
    }

    @Override
    public void record(Frame frame) {
        frame.pixels(shader);
    }
}

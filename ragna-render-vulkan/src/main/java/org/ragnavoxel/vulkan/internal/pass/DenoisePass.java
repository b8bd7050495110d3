package org.ragnavoxel.vulkan.internal.pass;

/** Blurs the ambient light along surfaces. */
final class DenoisePass implements Pass {
    private final Shader shader;

    DenoisePass(PassSetup setup) {
        shader = setup.shader("denoise");
        setup.image("HALF_SMOOTH", Format.RGBA32UI, AmbientPass::extent);
        setup.image("SMOOTH", Format.RGBA32UI, AmbientPass::extent);
    }

    @Override
    public void record(Frame frame) {
        AmbientPass.eachTexel(frame.with(0, 0, 0), shader);
        AmbientPass.eachTexel(frame.with(1, 0, 0), shader);
    }
}

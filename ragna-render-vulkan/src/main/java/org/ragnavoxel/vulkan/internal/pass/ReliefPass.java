package org.ragnavoxel.vulkan.internal.pass;

/** Reconstructs smooth normals and the nearest occlusion from the depth buffer. */
final class ReliefPass implements Pass {
    private final Shader shader;

    ReliefPass(PassSetup setup) {
        shader = setup.shader("relief");
        setup.image("RELIEF", Format.RGBA16F);
    }

    @Override
    public void record(Frame frame) {
        frame.pixels(shader);
    }
}

package org.ragnavoxel.vulkan.internal.pass;

/** Blends the frame into a history at the picture's size: temporal anti-aliasing and upscaling. */
final class ResolvePass implements Pass {
    private final Shader motion;
    private final Shader resolve;

    ResolvePass(PassSetup setup) {
        motion = setup.shader("motion");
        resolve = setup.shader("resolve");
        setup.history("DEPTH", Format.R32F, Extent.DRAWN);
        setup.image("MOTION", Format.RGBA16F);
        setup.image("SAMPLES", Format.RGBA16F);
        setup.image("LEAST", Format.RGBA16F);
        setup.image("GREATEST", Format.RGBA16F);
        setup.image(
                "ALBEDO",
                Format.RGBA16F,
                (size, quality) ->
                        GeometryPass.hasGuide(quality)
                                ? Extent.DRAWN.of(size, quality)
                                : new Extent(1, 1));
        setup.history("RESOLVED", Format.RGBA16F, Extent.PICTURE);
    }

    @Override
    public void record(Frame frame) {
        Resolution size = frame.resolution();
        frame.pixels(motion);
        frame.pixels(resolve, size.pictureWidth(), size.pictureHeight());
    }
}

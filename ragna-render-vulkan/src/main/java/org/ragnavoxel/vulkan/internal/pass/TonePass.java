package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.render.Effect;

/** Adds the bloom, exposes, and maps radiance to the finished picture. */
final class TonePass implements Pass {
    private static final int BLOOM_LEVELS = 6;

    private final Shader bloom;
    private final Shader exposure;
    private final Shader tone;

    TonePass(PassSetup setup) {
        bloom = setup.shader("bloom");
        exposure = setup.shader("exposure");
        tone = setup.shader("tone");
        setup.image(
                "BLOOM",
                Format.RGBA16F,
                (size, _) ->
                        new Extent(
                                Math.ceilDiv(size.pictureWidth(), 2),
                                size.pictureHeight() + BLOOM_LEVELS));
        setup.image(Passes.PICTURE, Format.RGBA8, Extent.PICTURE);
    }

    @Override
    public void record(Frame frame) {
        if (frame.isOn(Effect.BLOOM)) {
            for (int level = 0; level < BLOOM_LEVELS; level++) {
                bloom(frame, 0, level);
            }
            for (int level = BLOOM_LEVELS - 2; level >= 0; level--) {
                bloom(frame, 1, level);
            }
        }
        if (frame.isOn(Effect.AUTO_EXPOSURE)) {
            frame.groups(exposure, 1, 1);
        }
        Resolution size = frame.resolution();
        frame.pixels(tone, size.pictureWidth(), size.pictureHeight());
    }

    private void bloom(Frame frame, int stage, int level) {
        frame.with(stage, level, 0)
                .pixels(
                        bloom,
                        Math.ceilDiv(frame.resolution().pictureWidth(), 2 << level),
                        Math.ceilDiv(frame.resolution().pictureHeight(), 2 << level));
    }
}

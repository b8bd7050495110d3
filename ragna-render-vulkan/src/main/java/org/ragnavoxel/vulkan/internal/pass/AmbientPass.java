package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Quality;

/** Traces rays for the sky's light, its bounce and light shafts, a texel for each few pixels. */
public final class AmbientPass implements Pass {
    /** Pixels across a texel. */
    public static final int STRIDE = 2;

    public static final int LOW_STRIDE = 3;

    private final Shader shader;

    AmbientPass(PassSetup setup) {
        shader = setup.shader("ambient");
        setup.history("AMBIENT", Format.RGBA16F, AmbientPass::extent);
    }

    @Override
    public void record(Frame frame) {
        eachTexel(frame, shader);
    }

    /** An image of ambient light has two bands, one above the other. */
    static Extent extent(Resolution size, Quality quality) {
        int stride = stride(quality);
        return new Extent(
                Math.ceilDiv(size.width(), stride), 2 * Math.ceilDiv(size.height(), stride));
    }

    /** Runs a shader for each texel, if any effect needs them. */
    static void eachTexel(Frame frame, Shader shader) {
        if (frame.isOn(Effect.SKY_VISIBILITY) || frame.isOn(Effect.LIGHT_SHAFTS)) {
            int stride = stride(frame.quality());
            frame.pixels(
                    shader,
                    Math.ceilDiv(frame.width(), stride),
                    Math.ceilDiv(frame.height(), stride));
        }
    }

    private static int stride(Quality quality) {
        return quality == Quality.LOW ? LOW_STRIDE : STRIDE;
    }
}

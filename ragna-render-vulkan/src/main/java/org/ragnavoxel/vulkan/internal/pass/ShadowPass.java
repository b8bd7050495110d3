package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.render.Effect;

/** Traces the shadows of the sun or the moon. */
public final class ShadowPass implements Pass {
    /** A work group has the pixels between its threads, which stand two pixels apart. */
    public static final int TILE_WIDTH = 2 * (WorkGroup.WIDTH - 1);

    public static final int TILE_HEIGHT = 2 * (WorkGroup.HEIGHT - 1);

    private final Shader shader;

    ShadowPass(PassSetup setup) {
        shader = setup.shader("shadow");
        setup.image("SHADOW", Format.RGBA8);
    }

    @Override
    public void record(Frame frame) {
        if (frame.isOn(Effect.SHADOWS)) {
            // The grid may be shifted by a pixel.
            frame.groups(
                    shader,
                    Math.ceilDiv(frame.width() + 1, TILE_WIDTH),
                    Math.ceilDiv(frame.height() + 1, TILE_HEIGHT));
        }
    }
}

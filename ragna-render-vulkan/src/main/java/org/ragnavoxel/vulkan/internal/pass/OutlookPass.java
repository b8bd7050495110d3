package org.ragnavoxel.vulkan.internal.pass;

import static org.lwjgl.vulkan.VK10.vkCmdFillBuffer;

/**
 * Traces the rays of translucent faces, for one pixel in each square. The faces are listed first,
 * so that no thread of the dear shader is without one.
 */
public final class OutlookPass implements Pass {
    /** The edge of the squares of pixels that share their rays. */
    public static final int STRIDE = 2;

    private static final int OUTLOOK_BYTES = 16;

    private final Shader list;
    private final Shader rays;

    OutlookPass(PassSetup setup) {
        list = setup.shader("outlook_list");
        rays = setup.shader("outlook");
        setup.buffer("OUTLOOKS", (size, _) -> OUTLOOK_BYTES * outlooks(size));
        setup.buffer("OUTLOOK_LIST", (size, _) -> Integer.BYTES * (1 + outlooks(size)));
    }

    @Override
    public void prepare(Frame frame) {
        frame.constants().put("outlooks", frame.buffer("OUTLOOKS"));
        long counted = frame.buffer("OUTLOOK_LIST").handle();
        vkCmdFillBuffer(frame.commands().buffer(), counted, 0, Integer.BYTES, 0);
    }

    @Override
    public void record(Frame frame) {
        frame.pixels(list, squares(frame.width()), squares(frame.height()));
    }

    void recordRays(Frame frame) {
        frame.pixels(
                rays, squares(frame.width()), TranslucentPass.LAYERS * squares(frame.height()));
    }

    private static long outlooks(Resolution size) {
        return (long) TranslucentPass.LAYERS * squares(size.width()) * squares(size.height());
    }

    private static int squares(int pixels) {
        return Math.ceilDiv(pixels, STRIDE);
    }
}

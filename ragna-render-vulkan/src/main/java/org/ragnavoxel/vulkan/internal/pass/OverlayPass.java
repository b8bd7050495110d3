package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.vulkan.internal.overlay.OverlayBuffers;

/** Draws the overlay onto the finished picture. */
final class OverlayPass implements Pass {
    private static final int GROUPS_A_TILE = 4;
    private static final int TILES_A_ROW = 4096;

    private final Shader shader;
    private final OverlayBuffers buffers;

    OverlayPass(PassSetup setup, OverlayBuffers buffers) {
        this.buffers = buffers;
        shader = setup.shader("overlay");
        setup.bind("OVERLAY_ITEMS", buffers::items);
        setup.bind("OVERLAY_TEXELS", buffers::texels);
    }

    @Override
    public void prepare(Frame frame) {
        Resolution size = frame.resolution();
        buffers.record(frame.commands(), frame.camera(), size.pictureWidth(), size.pictureHeight());
    }

    @Override
    public void record(Frame frame) {
        int tiles = buffers.touchedTiles();
        if (tiles > 0) {
            frame.groups(
                    shader,
                    GROUPS_A_TILE * Math.min(tiles, TILES_A_ROW),
                    Math.ceilDiv(tiles, TILES_A_ROW));
        }
    }
}

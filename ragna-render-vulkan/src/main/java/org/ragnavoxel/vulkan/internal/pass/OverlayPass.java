package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.render.Camera;
import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.overlay.OverlayBuffers;

/** Draws the overlay onto the finished picture. */
final class OverlayPass {
    private static final int GROUPS_A_TILE = 4;
    private static final int TILES_A_ROW = 4096;

    private final Dispatcher dispatcher;
    private final OverlayBuffers buffers;

    OverlayPass(Dispatcher dispatcher, OverlayBuffers buffers) {
        this.dispatcher = dispatcher;
        this.buffers = buffers;
    }

    void prepare(Commands commands, Descriptors descriptors, Camera camera, Targets targets) {
        buffers.record(
                commands,
                camera,
                targets.resolution.pictureWidth(),
                targets.resolution.pictureHeight());
        descriptors.set(Binding.OVERLAY_ITEMS, buffers.items());
        descriptors.set(Binding.OVERLAY_TEXELS, buffers.texels());
    }

    void record(Commands commands) {
        int tiles = buffers.touchedTiles();
        if (tiles > 0) {
            dispatcher.groups(
                    commands,
                    Shader.OVERLAY,
                    GROUPS_A_TILE * Math.min(tiles, TILES_A_ROW),
                    Math.ceilDiv(tiles, TILES_A_ROW));
        }
    }
}

package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Uploads;

/** Brings meshes and records from host memory to their places, in one run of a shader. */
final class Uploader {
    /** As many as every device runs at once. */
    private static final int MAX_GROUPS = 65_535;

    final CopyList copies = new CopyList();

    private final Shader shader;
    private final Uploads uploads;

    Uploader(PassSetup setup) {
        shader = setup.shader("upload");
        uploads = new Uploads(setup.scope(), setup.gpu(), setup.submissions());
    }

    /** Records what has been added to {@link #copies}. It needs no descriptors. */
    void record(Frame frame) {
        int pieces = copies.pieces();
        if (pieces > 0) {
            long list = copies.drain(uploads).address();
            frame.with((int) list, (int) (list >>> 32), pieces)
                    .groups(shader, Math.min(pieces, MAX_GROUPS), 1);
        }
    }
}

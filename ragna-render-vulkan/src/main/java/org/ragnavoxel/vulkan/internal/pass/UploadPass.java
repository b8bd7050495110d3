package org.ragnavoxel.vulkan.internal.pass;

import org.ragnavoxel.vulkan.internal.device.Commands;
import org.ragnavoxel.vulkan.internal.device.CopyList;
import org.ragnavoxel.vulkan.internal.device.Uploads;

/** Brings meshes and records from host memory to their places, in one run of a shader. */
final class UploadPass {
    /** As many as every device runs at once. */
    private static final int MAX_GROUPS = 65_535;

    final CopyList copies = new CopyList();
    private final Dispatcher dispatcher;
    private final Uploads uploads;

    UploadPass(Dispatcher dispatcher, Uploads uploads) {
        this.dispatcher = dispatcher;
        this.uploads = uploads;
    }

    /** Records what has been added to {@link #copies}. It needs no descriptors. */
    void record(Commands commands) {
        int pieces = copies.pieces();
        if (pieces > 0) {
            long list = copies.drain(uploads).address();
            dispatcher
                    .with((int) list, (int) (list >>> 32), pieces)
                    .groups(commands, Shader.UPLOAD, Math.min(pieces, MAX_GROUPS), 1);
        }
    }
}

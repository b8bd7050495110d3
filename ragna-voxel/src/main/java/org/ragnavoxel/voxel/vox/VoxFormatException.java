package org.ragnavoxel.voxel.vox;

import java.io.IOException;

/**
 * Bytes are not a MagicaVoxel file within the limits, or a model does not fit into one. The message
 * is one line that names the cause. Any thread may read it.
 */
public final class VoxFormatException extends IOException {
    private static final long serialVersionUID = 1;

    VoxFormatException(String message) {
        super(message.replaceAll("\\p{Cc}|\\R", "?"));
    }
}

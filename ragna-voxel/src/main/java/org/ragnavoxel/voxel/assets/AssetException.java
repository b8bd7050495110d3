package org.ragnavoxel.voxel.assets;

/** An asset could not be loaded. The message names the asset, its file and the cause. */
public final class AssetException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Makes an exception whose message names the asset and the cause. */
    public AssetException(String message, Throwable cause) {
        super(message, cause);
    }
}

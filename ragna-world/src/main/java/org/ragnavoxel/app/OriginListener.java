package org.ragnavoxel.app;

/** Hears when the floating origin moves, on the application's thread. */
@FunctionalInterface
public interface OriginListener {
    /**
     * Called once the renderer and the streamer use the new origin, with how far it moved in whole
     * blocks. Subtract that from positions kept in render space; world positions stay as they are.
     */
    void originMoved(int dx, int dy, int dz);
}

package org.ragnavoxel.liquid;

import org.joml.Vector3ic;

/** Follows moving liquid, on the engine's thread. */
@FunctionalInterface
public interface LiquidListener {
    /**
     * Called about once a second for each box {@code [min, max)} in which liquid has started to
     * move, has risen or fallen by 12 cm or more, or has come to rest.
     */
    void moved(Vector3ic minVoxel, Vector3ic maxVoxel);
}

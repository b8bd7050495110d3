package org.ragnavoxel.liquid;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The liquid at a point. Immutable.
 *
 * @param id the liquid's id in the terrain's palette
 * @param surfaceY the height in world metres at which it ends above the point
 * @param depthMetres from there down to its bed
 * @param current its velocity in metres a second, which is level
 */
public record LiquidSample(int id, double surfaceY, double depthMetres, Vector3dc current) {
    /** Copies the current. */
    public LiquidSample {
        current = new Vector3d(current);
    }
}

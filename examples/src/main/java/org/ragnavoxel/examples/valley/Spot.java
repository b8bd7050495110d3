package org.ragnavoxel.examples.valley;

import org.joml.Vector3dc;

/**
 * Where a thing of the village starts out.
 *
 * @param place the ground under it, but the hook for a lantern and the water's surface for a boat
 * @param yaw in radians to the left of −Z
 */
public record Spot(Kind kind, Vector3dc place, double yaw) {
    public enum Kind {
        DOOR,
        LANTERN,
        TABLE,
        CHAIR,
        BED,
        DRESSER,
        BARREL,
        CRATE,
        CAR,
        BOAT,
        VILLAGER,
        SHEEP
    }
}

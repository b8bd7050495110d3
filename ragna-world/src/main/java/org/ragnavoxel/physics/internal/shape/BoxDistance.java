package org.ragnavoxel.physics.internal.shape;

import org.joml.Vector3dc;

/** The signed distance from a box around zero. */
public final class BoxDistance {
    private BoxDistance() {}

    /** Returns how far a point is from the surface, which is negative inside. */
    public static double of(double x, double y, double z, Vector3dc half) {
        double pastX = Math.abs(x) - half.x();
        double pastY = Math.abs(y) - half.y();
        double pastZ = Math.abs(z) - half.z();
        if (pastX <= 0 && pastY <= 0 && pastZ <= 0) {
            return Math.max(pastX, Math.max(pastY, pastZ));
        }
        return Math.sqrt(outside(pastX) + outside(pastY) + outside(pastZ));
    }

    private static double outside(double past) {
        return past > 0 ? past * past : 0;
    }
}

package org.ragnavoxel.physics.internal.character;

import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Where an upright capsule is nearest to an obstacle. */
public final class Touch {
    /** The distance between them, which is negative if they overlap. */
    public double gap;

    /** The way from the obstacle to the capsule. */
    public final Vector3d normal = new Vector3d();

    /** The obstacle's nearest point. */
    public final Vector3d point = new Vector3d();

    /** Whose obstacle it is, or null for the terrain. */
    public @Nullable Neighbour owner;

    /** The Y of the normal of the face that it is on or near, or NaN on an edge that stands out. */
    double faceY;

    /** Whether the obstacle reaches the capsule's axis, so that the normal is only a guess. */
    boolean pierced;

    Touch set(Touch other) {
        gap = other.gap;
        normal.set(other.normal);
        point.set(other.point);
        owner = other.owner;
        faceY = other.faceY;
        pierced = other.pierced;
        return this;
    }

    boolean isOnFace() {
        return !Double.isNaN(faceY);
    }

    /** Returns the length of the normal's level part. */
    double across() {
        return Math.sqrt(normal.x * normal.x + normal.z * normal.z);
    }
}

package org.ragnavoxel.physics.internal.character;

import org.joml.Vector3dc;

/** All that is within a radius of an upright axis, in world metres. */
final class UprightCapsule {
    double x;
    double z;
    double low;
    double high;
    double radius;

    UprightCapsule stand(Vector3dc feet, double radius, double height) {
        this.radius = radius;
        x = feet.x();
        z = feet.z();
        low = feet.y() + radius;
        high = feet.y() + height - radius;
        return this;
    }

    /** Makes it another that has gone a share of a way. */
    UprightCapsule set(UprightCapsule from, Vector3dc way, double share) {
        radius = from.radius;
        x = from.x + share * way.x();
        z = from.z + share * way.z();
        low = from.low + share * way.y();
        high = from.high + share * way.y();
        return this;
    }
}

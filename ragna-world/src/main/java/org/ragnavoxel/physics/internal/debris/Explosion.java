package org.ragnavoxel.physics.internal.debris;

import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.fracture.Charge;

/** A ball that is destroyed, a rim around it that shatters, and a push. Lengths are in metres. */
public record Explosion(Vector3dc centre, double radius, double rim, double shard, double speed) {
    Explosion movedTo(Vector3dc point) {
        return new Explosion(point, radius, rim, shard, speed);
    }

    Explosion withoutRim() {
        return new Explosion(centre, radius, 0, shard, speed);
    }

    /** Returns the distance within which it can break anything. */
    double reach() {
        return radius + (rim > 0 ? rim + Math.max(shard, 0.5) : 0);
    }

    Charge charge(double cellMetres) {
        return new Charge(centre, radius, rim, shard, cellMetres);
    }
}

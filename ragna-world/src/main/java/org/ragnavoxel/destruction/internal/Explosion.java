package org.ragnavoxel.destruction.internal;

import org.joml.Vector3dc;
import org.ragnavoxel.destruction.internal.fracture.ShatterPattern;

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

    ShatterPattern pattern(double cellMetres) {
        return new ShatterPattern(centre, radius, rim, shard, cellMetres);
    }
}

package org.ragnavoxel.physics.internal.character;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A ball, a capsule or another character. */
final class CapsuleObstacle extends Obstacle {
    private final Vector3dc from;
    private final Vector3dc to;
    private final double radius;

    CapsuleObstacle(Neighbour owner, Vector3dc from, Vector3dc to, double radius) {
        this.owner = owner;
        this.from = from;
        this.to = to;
        this.radius = radius;
        from.min(to, min).sub(radius, radius, radius);
        from.max(to, max).add(radius, radius, radius);
    }

    @Override
    void approach(UprightCapsule capsule, Touch out) {
        out.normal.set(Float.MAX_VALUE);
        takeNearest(from, to, capsule, out);
        finish(capsule, radius, out);
        if (out.pierced) {
            // Those in the very same place part in ways of their own.
            int turn = owner == null ? 0 : owner.entity.index();
            out.normal.set(new Vector3d(1, 0, 0).rotateY(2.4 * turn));
        }
        out.faceY = radius > capsule.radius ? out.normal.y : Double.NaN;
    }
}

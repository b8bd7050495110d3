package org.ragnavoxel.physics.internal.character;

import static org.ragnavoxel.physics.internal.physx.StaticMesh.SKIN_METRES;

import org.joml.Vector3d;
import org.ragnavoxel.physics.internal.ground.GroundTriangles;

/** A triangle of the ground, with its skin. */
final class TriangleObstacle extends Obstacle {
    private final Vector3d a = new Vector3d();
    private final Vector3d b = new Vector3d();
    private final Vector3d c = new Vector3d();

    /** Zero until it is needed, which for most triangles is never. */
    private final Vector3d face = new Vector3d();

    TriangleObstacle set(GroundTriangles ground, int triangle) {
        ground.point(triangle, 0, a);
        ground.point(triangle, 1, b);
        ground.point(triangle, 2, c);
        a.min(b, min).min(c).sub(SKIN_METRES, SKIN_METRES, SKIN_METRES);
        b.max(a, max).max(c).add(SKIN_METRES, SKIN_METRES, SKIN_METRES);
        face.zero();
        return this;
    }

    @Override
    void approach(UprightCapsule capsule, Touch out) {
        if (face.equals(0, 0, 0)) {
            b.sub(a, face).cross(c.x - a.x, c.y - a.y, c.z - a.z).normalize();
        }
        double below = face.dot(capsule.x - a.x, capsule.low - a.y, capsule.z - a.z);
        double above = below + face.y * (capsule.high - capsule.low);
        boolean lower = Math.abs(below) <= Math.abs(above);
        double height = lower ? below : above;
        out.point.set(capsule.x, lower ? capsule.low : capsule.high, capsule.z);
        if (below * above < 0 && contains(out.point.x, capsule.low - below / face.y, out.point.z)) {
            out.point.y = capsule.low - below / face.y;
            out.normal.zero();
        } else {
            out.point.fma(-height, face);
            boolean over = contains(out.point.x, out.point.y, out.point.z);
            face.mul(over ? height : Float.MAX_VALUE, out.normal);
            if (!over || below * above < 0) {
                takeNearest(a, b, capsule, out);
                takeNearest(b, c, capsule, out);
                takeNearest(c, a, capsule, out);
            }
        }
        finish(capsule, SKIN_METRES, out);
        if (out.pierced) {
            out.normal.set(face);
        }
        out.faceY = out.normal.dot(face) > ON_FACE ? face.y : Double.NaN;
    }

    private boolean contains(double x, double y, double z) {
        return isLeftOf(a, b, x, y, z) && isLeftOf(b, c, x, y, z) && isLeftOf(c, a, x, y, z);
    }

    private boolean isLeftOf(Vector3d from, Vector3d to, double x, double y, double z) {
        double dx = to.x - from.x;
        double dy = to.y - from.y;
        double dz = to.z - from.z;
        double px = x - from.x;
        double py = y - from.y;
        double pz = z - from.z;
        return face.dot(dy * pz - dz * py, dz * px - dx * pz, dx * py - dy * px) >= 0;
    }
}

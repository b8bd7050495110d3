package org.ragnavoxel.physics.internal.character;

import org.joml.Matrix3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A box at any angle: a collider, or some of a model's voxels. */
final class BoxObstacle extends Obstacle {
    private final Vector3dc centre;
    private final Matrix3dc axes;
    private final Vector3dc half;

    /** How far it has moved in the last step, as seen from the character. */
    private final Vector3dc travel;

    // The capsule's axis in the box's own space.
    private final Vector3d start = new Vector3d();
    private final Vector3d along = new Vector3d();

    BoxObstacle(Neighbour owner, Vector3dc centre, Matrix3dc axes, Vector3dc half) {
        this.owner = owner;
        this.centre = centre;
        this.axes = axes;
        this.half = half;
        travel = owner.travel;
        for (int axis = 0; axis < 3; axis++) {
            max.fma(half.get(axis), axes.getColumn(axis, start).absolute());
        }
        centre.sub(max, min);
        max.add(centre);
    }

    @Override
    void approach(UprightCapsule capsule, Touch out) {
        axes.transformTranspose(start.set(capsule.x, capsule.low, capsule.z).sub(centre));
        axes.getRow(1, along).mul(capsule.high - capsule.low);
        double share = nearestShare(out.normal);
        int axis = outside(share, out.normal).maxComponent();
        double straight = out.normal.get(axis);
        out.faceY =
                Math.abs(straight) > ON_FACE * out.normal.length()
                        ? Math.signum(straight) * axes.get(axis, 1)
                        : Double.NaN;
        start.fma(share, along, out.point);
        axes.transform(out.point.sub(out.normal)).add(centre);
        axes.transform(out.normal);
        finish(capsule, 0, out);
        if (out.pierced) {
            leaveByAFace(capsule, out);
        }
    }

    /**
     * Returns how far along the axis it is nearest. The slope of the squared distance rises, and is
     * straight between the places where the axis crosses the planes of the faces.
     */
    private double nearestShare(Vector3d scratch) {
        double low = 0;
        double high = 1;
        double atLow = slopeAt(low, scratch);
        double atHigh = slopeAt(high, scratch);
        if (atLow >= 0 || atHigh <= 0) {
            return atLow >= 0 ? low : high;
        }
        for (int plane = 0; plane < 6; plane++) {
            int axis = plane >> 1;
            double share =
                    ((1 - 2 * (plane & 1)) * half.get(axis) - start.get(axis)) / along.get(axis);
            if (share > low && share < high) {
                double slope = slopeAt(share, scratch);
                if (slope <= 0) {
                    low = share;
                    atLow = slope;
                } else {
                    high = share;
                    atHigh = slope;
                }
            }
        }
        return low + (high - low) * atLow / (atLow - atHigh);
    }

    /** Along a face that is parallel to the axis, a faint pull makes the middle the nearest. */
    private double slopeAt(double share, Vector3d scratch) {
        return outside(share, scratch).dot(along)
                + 1e-7 * start.fma(share, along, scratch).dot(along);
    }

    /** Writes the way from the box to a point of the axis. */
    private Vector3d outside(double share, Vector3d out) {
        start.fma(share, along, out);
        return out.sub(
                Math.clamp(out.x, -half.x(), half.x()),
                Math.clamp(out.y, -half.y(), half.y()),
                Math.clamp(out.z, -half.z(), half.z()));
    }

    /** Takes the face that was the nearest way out before the box moved. */
    private void leaveByAFace(UprightCapsule capsule, Touch out) {
        double best = Double.POSITIVE_INFINITY;
        for (int face = 0; face < 6; face++) {
            int axis = face >> 1;
            int sign = 1 - 2 * (face & 1);
            Vector3d normal = axes.getColumn(axis, new Vector3d()).mul(sign);
            double inmost = sign * start.get(axis) + Math.min(0, sign * along.get(axis));
            double depth = half.get(axis) - inmost + capsule.radius;
            // The way down mostly ends at the ground.
            double cost =
                    depth - travel.dot(normal) + (normal.y < -0.5 ? capsule.high - capsule.low : 0);
            if (cost < best) {
                best = cost;
                out.gap = -depth;
                out.normal.set(normal);
            }
        }
    }
}

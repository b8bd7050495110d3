package org.ragnavoxel.physics.internal.character;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Something convex in a character's way. */
abstract sealed class Obstacle permits TriangleObstacle, BoxObstacle, CapsuleObstacle {
    /** An overlap of up to this many metres counts as touching. */
    static final double TOLERANCE = 1e-4;

    /** The cosine within which a normal counts as a face's own. */
    static final double ON_FACE = 0.95;

    private static final int MOST_ROUNDS = 20;

    /** A box around it. */
    final Vector3d min = new Vector3d();

    final Vector3d max = new Vector3d();

    @Nullable Neighbour owner;

    /** Sets all of a touch but its owner. */
    abstract void approach(UprightCapsule capsule, Touch out);

    final Touch measure(UprightCapsule capsule, Touch out) {
        approach(capsule, out);
        out.owner = owner;
        out.gap += owner == null ? 0 : owner.slack;
        return out;
    }

    /** Returns whether its box comes within a margin of the box that a capsule's axis sweeps. */
    final boolean isNear(UprightCapsule capsule, Vector3dc way, double margin) {
        return isNear(capsule, way, margin, min.x, min.y, min.z, max.x, max.y, max.z);
    }

    /** Returns the same for any box. */
    static boolean isNear(
            UprightCapsule capsule,
            Vector3dc way,
            double margin,
            double minX,
            double minY,
            double minZ,
            double maxX,
            double maxY,
            double maxZ) {
        double x = apart(capsule.x, capsule.x, way.x(), minX, maxX);
        double y = apart(capsule.low, capsule.high, way.y(), minY, maxY);
        double z = apart(capsule.z, capsule.z, way.z(), minZ, maxZ);
        double reach = capsule.radius + margin;
        return x * x + y * y + z * z <= reach * reach;
    }

    /**
     * Returns the share of a way that a capsule can go, or infinity if that is more than a limit.
     * The gap is convex along the way, so Newton's method comes up to its zero and never passes it.
     */
    final double sweep(
            UprightCapsule from, Vector3dc way, double limit, UprightCapsule at, Touch out) {
        double share = 0;
        for (int round = 0; round < MOST_ROUNDS; round++) {
            measure(at.set(from, way, share), out);
            double closing = -out.normal.dot(way);
            if (closing < 1e-10 || out.gap - closing * (1 - share) > -TOLERANCE / 2) {
                return Double.POSITIVE_INFINITY;
            }
            if (out.gap < 1e-6) {
                break;
            }
            share += out.gap / closing;
            if (share > limit) {
                return Double.POSITIVE_INFINITY;
            }
        }
        return share;
    }

    /** Finishes a touch whose normal holds the way from a point of the core to the axis. */
    static void finish(UprightCapsule capsule, double thickness, Touch out) {
        double distance = out.normal.length();
        out.pierced = distance < 1e-7;
        if (!out.pierced) {
            out.normal.div(distance);
        }
        out.point.fma(thickness, out.normal);
        out.gap = distance - capsule.radius - thickness;
    }

    /**
     * Takes the point of a segment that is nearest to a capsule's axis, and the way from there to
     * the axis, if that is shorter than the one in the touch's normal.
     */
    static void takeNearest(Vector3dc from, Vector3dc to, UprightCapsule capsule, Touch out) {
        double dx = to.x() - from.x();
        double dy = to.y() - from.y();
        double dz = to.z() - from.z();
        double x = capsule.x - from.x();
        double z = capsule.z - from.z();
        double level = dx * dx + dz * dz;
        double along = x * dx + z * dz;
        double share = level > 1e-18 ? Math.clamp(along / level, 0, 1) : dy > 0 ? 1 : 0;
        double y =
                Math.clamp(
                        share * dy,
                        capsule.low - from.y(),
                        Math.max(capsule.low, capsule.high) - from.y());
        share = Math.clamp((along + y * dy) / (level + dy * dy + 1e-30), 0, 1);
        x -= share * dx;
        y -= share * dy;
        z -= share * dz;
        if (x * x + y * y + z * z < out.normal.lengthSquared()) {
            out.normal.set(x, y, z);
            out.point.set(dx, dy, dz).mul(share).add(from);
        }
    }

    private static double apart(double low, double high, double way, double min, double max) {
        double before = min - high - (way > 0 ? way : 0);
        double past = low + (way < 0 ? way : 0) - max;
        return before > 0 ? before : past > 0 ? past : 0;
    }
}

package org.ragnavoxel.physics.internal.shape;

import org.joml.Intersectiond;
import org.joml.Matrix3dc;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.query.VoxelFilter;

/** The form of a body, in metres of its own space. Immutable. */
public sealed interface CollisionShape
        permits CollisionShape.Cuboid, CollisionShape.Capsule, VoxelShape, Compound {
    /** Where a ray enters a shape; the id is that of a voxel, or air for a plain shape. */
    record Entry(double distance, Vector3dc normal, int id) {}

    /** Returns the middle of a box around it. */
    Vector3dc middle();

    /** Returns half the size of that box. */
    Vector3dc half();

    /** Returns a point that is well inside it. */
    default Vector3dc core() {
        return middle();
    }

    /** Returns the longest edge of its bounds. */
    default double longestEdge() {
        return 2 * half().get(half().maxComponent());
    }

    default Vector3dc centreOfMass() {
        return middle();
    }

    /** Returns the mass in kilograms, for which a plain shape is as dense as water. */
    double mass();

    /** Returns the inertia tensor about the centre of mass, for a mass of one kilogram. */
    Matrix3dc inertiaPerKg();

    /** Follows a ray of unit direction. One that starts inside a plain shape misses it. */
    @Nullable Entry enter(Vector3dc origin, Vector3dc direction, double maxMetres);

    /** Does the same, and passes through the solid voxels that a filter refuses. */
    default @Nullable Entry enter(
            Vector3dc origin, Vector3dc direction, double maxMetres, VoxelFilter voxels) {
        return enter(origin, direction, maxMetres);
    }

    /** A box around zero. */
    record Cuboid(Vector3dc half) implements CollisionShape {
        @Override
        public Vector3dc middle() {
            return new Vector3d();
        }

        @Override
        public double mass() {
            return 8000 * half.x() * half.y() * half.z();
        }

        @Override
        public Matrix3dc inertiaPerKg() {
            Vector3d moments = half.mul(half, new Vector3d()).div(3);
            return Inertia.ofMoments(moments.x, moments.y, moments.z, 0, 0, 0);
        }

        @Override
        public @Nullable Entry enter(Vector3dc origin, Vector3dc direction, double maxMetres) {
            RayInterval span = RayInterval.through(middle(), half, origin, direction);
            return span == null || span.from() < 0 || span.from() > maxMetres
                    ? null
                    : new Entry(span.from(), RayInterval.normal(span.axis(), direction), 0);
        }
    }

    /** All within a radius of the Y axis from {@code -reach} to {@code reach}; at 0, a sphere. */
    record Capsule(double radius, double reach) implements CollisionShape {
        @Override
        public Vector3dc middle() {
            return new Vector3d();
        }

        @Override
        public Vector3dc half() {
            return new Vector3d(radius, radius + reach, radius);
        }

        @Override
        public double mass() {
            return 1000 * Math.PI * radius * radius * (4 * radius / 3 + 2 * reach);
        }

        @Override
        public Matrix3dc inertiaPerKg() {
            double tube = 2 * reach / (4 * radius / 3 + 2 * reach);
            double ends = 1 - tube;
            double across = radius * radius * (tube / 4 + ends / 5);
            double along =
                    tube * reach * reach / 3
                            + ends * (reach * reach + 3 * reach * radius / 4 + radius * radius / 5);
            return Inertia.ofMoments(across, along, across, 0, 0, 0);
        }

        @Override
        public @Nullable Entry enter(Vector3dc origin, Vector3dc direction, double maxMetres) {
            if (offset(new Vector3d(origin)).length() < radius) {
                return null;
            }
            double nearest = side(origin, direction);
            var both = new Vector2d();
            for (int end = -1; end <= 1; end += 2) {
                var centre = new Vector3d(0, end * reach, 0);
                if (Intersectiond.intersectRaySphere(
                        origin, direction, centre, radius * radius, both)) {
                    nearest = Math.min(nearest, Math.max(0, both.x));
                }
            }
            if (nearest > maxMetres || Double.isInfinite(nearest)) {
                return null;
            }
            return new Entry(
                    nearest, offset(origin.fma(nearest, direction, new Vector3d())).normalize(), 0);
        }

        private Vector3d offset(Vector3d point) {
            return point.sub(0, Math.clamp(point.y, -reach, reach), 0);
        }

        private double side(Vector3dc origin, Vector3dc direction) {
            double a = direction.x() * direction.x() + direction.z() * direction.z();
            double b = origin.x() * direction.x() + origin.z() * direction.z();
            double c = origin.x() * origin.x() + origin.z() * origin.z() - radius * radius;
            double distance = (-b - Math.sqrt(b * b - a * c)) / a;
            return distance >= 0 && Math.abs(origin.y() + distance * direction.y()) <= reach
                    ? distance
                    : Double.POSITIVE_INFINITY;
        }
    }
}

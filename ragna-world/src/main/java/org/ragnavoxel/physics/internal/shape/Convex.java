package org.ragnavoxel.physics.internal.shape;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** All that lies within a radius of the convex hull of some points. Immutable. */
public final class Convex {
    public final double radius;

    /** X, Y and Z of each. */
    private final double[] points;

    private Convex(double[] points, double radius) {
        this.points = points;
        this.radius = radius;
    }

    public static Convex box(double x0, double y0, double z0, double x1, double y1, double z1) {
        double[] points = new double[24];
        for (int corner = 0; corner < 8; corner++) {
            points[3 * corner] = (corner & 1) == 0 ? x0 : x1;
            points[3 * corner + 1] = (corner & 2) == 0 ? y0 : y1;
            points[3 * corner + 2] = (corner & 4) == 0 ? z0 : z1;
        }
        return new Convex(points, 0);
    }

    /** Lists the convex pieces of a shape, which for voxels are their hulls. */
    public static List<Convex> of(PlacedShape placed) {
        return of(placed, 0);
    }

    /** Lists them with each face drawn in by a small distance. */
    static List<Convex> of(PlacedShape placed, double metres) {
        List<Convex> pieces = new ArrayList<>();
        double inset = metres / placed.scale();
        switch (placed.shape()) {
            case CollisionShape.Cuboid(Vector3dc given) -> {
                Vector3d half = given.sub(inset, inset, inset, new Vector3d());
                pieces.add(box(-half.x, -half.y, -half.z, half.x, half.y, half.z).toOuter(placed));
            }
            case CollisionShape.Capsule(double radius, double reach) ->
                    pieces.add(
                            new Convex(new double[] {0, -reach, 0, 0, reach, 0}, radius - inset)
                                    .toOuter(placed));
            case VoxelShape solid ->
                    solid.hulls().forEach(hull -> pieces.add(hull(hull, inset).toOuter(placed)));
            case Compound whole ->
                    whole.parts().forEach(part -> pieces.addAll(of(placed.place(part), metres)));
        }
        return pieces;
    }

    /** Writes the point that lies furthest in a direction, without the radius. */
    public Vector3d support(double x, double y, double z, Vector3d out) {
        int best = 0;
        double furthest = 0;
        // Relative to one of them, since far from zero the products would hide the differences.
        for (int at = 3; at < points.length; at += 3) {
            double along =
                    x * (points[at] - points[0])
                            + y * (points[at + 1] - points[1])
                            + z * (points[at + 2] - points[2]);
            if (along > furthest) {
                furthest = along;
                best = at;
            }
        }
        return point(best, out);
    }

    public void bounds(Vector3d min, Vector3d max) {
        min.set(Double.POSITIVE_INFINITY);
        max.set(Double.NEGATIVE_INFINITY);
        var point = new Vector3d();
        for (int at = 0; at < points.length; at += 3) {
            min.min(point(at, point));
            max.max(point);
        }
        min.sub(radius, radius, radius);
        max.add(radius, radius, radius);
    }

    /** Returns it in a shape's own space, moved there by an offset. */
    Convex toLocal(PlacedShape placed, Vector3dc offset) {
        var moved = new Convex(new double[points.length], radius / placed.scale());
        for (int at = 0; at < points.length; at += 3) {
            moved.put(at, placed.toLocal(point(at, new Vector3d())).add(offset));
        }
        return moved;
    }

    private Convex toOuter(PlacedShape placed) {
        var moved = new Convex(new double[points.length], radius * placed.scale());
        for (int at = 0; at < points.length; at += 3) {
            moved.put(at, placed.toOuter(point(at, new Vector3d())));
        }
        return moved;
    }

    private static Convex hull(float[] given, double inset) {
        double[] mean = new double[3];
        for (int i = 0; i < given.length; i++) {
            mean[i % 3] += 3.0 * given[i] / given.length;
        }
        double[] points = new double[given.length];
        for (int i = 0; i < given.length; i++) {
            points[i] = given[i] - Math.copySign(inset, given[i] - mean[i % 3]);
        }
        return new Convex(points, 0);
    }

    private Vector3d point(int at, Vector3d out) {
        return out.set(points[at], points[at + 1], points[at + 2]);
    }

    private void put(int at, Vector3dc point) {
        points[at] = point.x();
        points[at + 1] = point.y();
        points[at + 2] = point.z();
    }
}

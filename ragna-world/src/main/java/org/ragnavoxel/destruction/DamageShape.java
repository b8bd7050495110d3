package org.ragnavoxel.destruction;

import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.shape.BoxDistance;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * Where {@link Damage} is done: all within a radius of a box, which makes a sphere, a capsule or a
 * box. Lengths are in world metres. Immutable.
 *
 * @param halfSize of the box, along its own axes
 * @param radiusMetres which with the box reaches at most {@link #MAX_REACH_METRES} from the centre
 *     along each of those axes
 */
public record DamageShape(
        Vector3dc centre, Quaterniondc rotation, Vector3dc halfSize, double radiusMetres) {
    /** Half the greatest length of a shape. */
    public static final double MAX_REACH_METRES = 8;

    /** Copies the vectors, and refuses a size that is out of range. */
    public DamageShape {
        centre = new Vector3d(Checks.inWorld("A shape's centre", centre));
        Checks.within("The square of a rotation's length", rotation.lengthSquared(), 0.99, 1.01);
        rotation = new Quaterniond(rotation);
        halfSize = new Vector3d(halfSize);
        Checks.within("radiusMetres", radiusMetres, 0, MAX_REACH_METRES);
        for (int axis = 0; axis < 3; axis++) {
            Checks.within(
                    "Half a shape's length",
                    halfSize.get(axis),
                    0,
                    MAX_REACH_METRES - radiusMetres);
        }
    }

    /** Returns a ball. */
    public static DamageShape sphere(Vector3dc centre, double radiusMetres) {
        return new DamageShape(centre, new Quaterniond(), new Vector3d(), radiusMetres);
    }

    /** Returns all within a radius of a line, such as the path of a bullet. */
    public static DamageShape capsule(Vector3dc from, Vector3dc to, double radiusMetres) {
        Vector3d way = Checks.inWorld("A capsule's end", to).sub(from, new Vector3d());
        Checks.within(
                "A capsule's length with its round ends",
                way.length() + 2 * radiusMetres,
                0,
                2 * MAX_REACH_METRES);
        if (way.length() < 1e-6) {
            return sphere(from, radiusMetres);
        }
        return new DamageShape(
                from.fma(0.5, way, new Vector3d()),
                new Quaterniond().rotationTo(new Vector3d(1, 0, 0), way).normalize(),
                new Vector3d(way.length() / 2, 0, 0),
                radiusMetres);
    }

    /** Returns a box of a size, turned about its centre. */
    public static DamageShape box(Vector3dc centre, Vector3dc sizeMetres, Quaterniondc rotation) {
        return new DamageShape(centre, rotation, sizeMetres.mul(0.5, new Vector3d()), 0);
    }

    /** Returns how far a point is from the surface, which is negative inside. */
    public double distanceTo(Vector3dc point) {
        Vector3d own = rotation.transformInverse(point.sub(centre, new Vector3d()));
        return BoxDistance.of(own.x, own.y, own.z, halfSize) - radiusMetres;
    }

    /** Returns the distance from the centre to its furthest point. */
    public double reachMetres() {
        return halfSize.length() + radiusMetres;
    }
}

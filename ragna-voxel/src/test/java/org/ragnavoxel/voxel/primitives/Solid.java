package org.ragnavoxel.voxel.primitives;

import java.util.Random;
import java.util.function.Predicate;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** A primitive beside the slow, obvious test of whether it holds a point given in metres. */
record Solid(Primitive primitive, Predicate<Vector3d> holds) {
    /** Returns a solid of any kind near zero, whose radii are between two lengths. */
    static Solid random(Random random, double least, double most, int id) {
        Vector3d centre = vector(random, -0.7, 0.3);
        Vector3d radii = vector(random, least, most);
        var turn = new Quaterniond();
        if (random.nextInt(4) != 0) {
            turn.rotationXYZ(random.nextDouble(7), random.nextDouble(7), random.nextDouble(7));
        }
        return switch (random.nextInt(5)) {
            case 0 ->
                    new Solid(
                            Primitive.ellipsoid(centre, radii, turn, id),
                            p ->
                                    turn.transformInverse(new Vector3d(p).sub(centre))
                                                    .div(radii)
                                                    .length()
                                            <= 1);
            case 1 ->
                    new Solid(
                            Primitive.box(centre, new Vector3d(radii).mul(2), turn, id),
                            p -> {
                                Vector3d local =
                                        turn.transformInverse(new Vector3d(p).sub(centre))
                                                .div(radii)
                                                .absolute();
                                return local.get(local.maxComponent()) <= 1;
                            });
            case 2 ->
                    new Solid(
                            Primitive.cylinder(centre, radii.x, radii.y, id),
                            p ->
                                    p.y >= centre.y
                                            && p.y <= centre.y + radii.y
                                            && Math.hypot(p.x - centre.x, p.z - centre.z)
                                                    <= radii.x);
            default -> capsule(random, centre, radii, id);
        };
    }

    private static Solid capsule(Random random, Vector3d from, Vector3d radii, int id) {
        Vector3d along = vector(random, -1, 1);
        // Capsules along an axis, or square to one, are where the formulas are weakest.
        for (int axis = 0; axis < 3; axis++) {
            if (random.nextInt(3) == 0) {
                along.setComponent(axis, 0);
            }
        }
        double first = 0.6 * radii.x;
        double last = random.nextBoolean() ? first : 0.6 * radii.y;
        return new Solid(
                Primitive.capsule(from, first, new Vector3d(from).add(along), last, id),
                p -> {
                    Vector3d offset = new Vector3d(p).sub(from);
                    double length = along.length();
                    double slope = (last - first) / length;
                    if (!(Math.abs(slope) < 1)) {
                        return offset.length() <= first || offset.distance(along) <= last;
                    }
                    double ahead = offset.dot(along) / length;
                    double aside = Math.sqrt(Math.max(0, offset.lengthSquared() - ahead * ahead));
                    double nearest =
                            Math.clamp(
                                    ahead + aside * slope / Math.sqrt(1 - slope * slope),
                                    0,
                                    length);
                    return Math.hypot(ahead - nearest, aside) <= first + slope * nearest;
                });
    }

    private static Vector3d vector(Random random, double min, double max) {
        return new Vector3d(
                random.nextDouble(min, max),
                random.nextDouble(min, max),
                random.nextDouble(min, max));
    }
}

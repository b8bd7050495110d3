package org.ragnavoxel.terrain;

import java.util.List;

/** Round places that are kept free of trees and of the mouths of caves. Immutable. */
final class Clearings {
    /** One of them, in metres. */
    record Circle(double x, double z, double radius) {}

    /** How much thicker a cave's roof is under a clearing. */
    private static final float ROOF_METRES = 12;

    /** Takes in the lattice points around a clearing, and the crowns that would hang into it. */
    private static final double MARGIN_METRES = 6;

    private final Circle[] circles;

    /** No clearing reaches further from zero along X or Z. */
    private final double extent;

    Clearings(List<Circle> circles) {
        this.circles = circles.toArray(Circle[]::new);
        extent =
                circles.stream()
                        .mapToDouble(
                                c ->
                                        Math.max(Math.abs(c.x), Math.abs(c.z))
                                                + c.radius
                                                + MARGIN_METRES)
                        .max()
                        .orElse(-1);
    }

    boolean isNear(double x, double z) {
        if (Math.abs(x) > extent || Math.abs(z) > extent) {
            return false;
        }
        for (Circle circle : circles) {
            double dx = x - circle.x;
            double dz = z - circle.z;
            double reach = circle.radius + MARGIN_METRES;
            if (dx * dx + dz * dz < reach * reach) {
                return true;
            }
        }
        return false;
    }

    float roofMetres(double x, double z) {
        return isNear(x, z) ? ROOF_METRES : 0;
    }
}

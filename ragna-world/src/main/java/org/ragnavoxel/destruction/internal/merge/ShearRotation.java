package org.ragnavoxel.destruction.internal.merge;

import org.joml.Matrix3d;
import org.joml.Quaterniondc;

/**
 * A rotation of whole cells that maps no two to one place, and so leaves no holes either. It turns
 * about Z, X and Y, each time by quarter turns and three shears that move whole rows.
 */
final class ShearRotation {
    private static final int ONE = 1 << 16;

    /** A rotation in a plane: quarter turns as a matrix, and shears by factors in 16.16 bits. */
    private record Plane(int cos, int sin, int tangent, int sine) {
        static Plane of(double radians) {
            double quarters = Math.round(radians / (Math.PI / 2)) * Math.PI / 2;
            double rest = radians - quarters;
            return new Plane(
                    (int) Math.round(Math.cos(quarters)),
                    (int) Math.round(Math.sin(quarters)),
                    (int) Math.round(-Math.tan(rest / 2) * ONE),
                    (int) Math.round(Math.sin(rest) * ONE));
        }

        /** Takes axis {@code u} towards axis {@code v}. */
        void apply(int[] cell, int u, int v) {
            int a = cos * cell[u] - sin * cell[v];
            int b = sin * cell[u] + cos * cell[v];
            a += (tangent * b + ONE / 2) >> 16;
            b += (sine * a + ONE / 2) >> 16;
            cell[u] = a + ((tangent * b + ONE / 2) >> 16);
            cell[v] = b;
        }
    }

    private final Plane aboutZ;
    private final Plane aboutX;
    private final Plane aboutY;

    ShearRotation(Quaterniondc rotation) {
        var matrix = new Matrix3d().rotation(rotation);
        double yaw = Math.atan2(matrix.m20, matrix.m22);
        double pitch = Math.atan2(-matrix.m21, Math.hypot(matrix.m20, matrix.m22));
        // Taking the last angle from what is left over stays exact where the first two coincide.
        Matrix3d rest = new Matrix3d().rotationX(-pitch).rotateY(-yaw).mul(matrix);
        aboutZ = Plane.of(Math.atan2(rest.m01, rest.m00));
        aboutX = Plane.of(pitch);
        aboutY = Plane.of(yaw);
    }

    /** Turns a cell, which is at most 16,384 from zero, about cell zero. */
    void apply(int[] cell) {
        aboutZ.apply(cell, 0, 1);
        aboutX.apply(cell, 1, 2);
        aboutY.apply(cell, 2, 0);
    }
}

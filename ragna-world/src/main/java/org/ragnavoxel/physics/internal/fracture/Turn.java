package org.ragnavoxel.physics.internal.fracture;

import org.joml.Matrix3d;
import org.joml.Quaterniondc;

/**
 * A rotation of whole cells that maps no two to one place, and so leaves no holes either. It turns
 * about Z, X and Y, each time by quarter turns and three shears that move whole rows.
 */
final class Turn {
    private static final int ONE = 1 << 16;

    /** A rotation that takes axis {@code u} towards axis {@code v}, with factors in 16.16 bits. */
    private record Plane(int u, int v, int quarters, int tangent, int sine) {
        static Plane of(int u, int v, double radians) {
            long quarters = Math.round(radians / (Math.PI / 2));
            double rest = radians - quarters * Math.PI / 2;
            return new Plane(
                    u,
                    v,
                    (int) quarters & 3,
                    (int) Math.round(-Math.tan(rest / 2) * ONE),
                    (int) Math.round(Math.sin(rest) * ONE));
        }

        void apply(int[] cell) {
            int a = cell[u];
            int b = cell[v];
            for (int i = 0; i < quarters; i++) {
                int was = a;
                a = -b;
                b = was;
            }
            a += (tangent * b + ONE / 2) >> 16;
            b += (sine * a + ONE / 2) >> 16;
            cell[u] = a + ((tangent * b + ONE / 2) >> 16);
            cell[v] = b;
        }
    }

    private final Plane aboutZ;
    private final Plane aboutX;
    private final Plane aboutY;

    Turn(Quaterniondc rotation) {
        var matrix = new Matrix3d().rotation(rotation);
        double yaw = Math.atan2(matrix.m20, matrix.m22);
        double pitch = Math.atan2(-matrix.m21, Math.hypot(matrix.m20, matrix.m22));
        // Taking the last angle from what is left over stays exact where the first two coincide.
        Matrix3d rest = new Matrix3d().rotationX(-pitch).rotateY(-yaw).mul(matrix);
        aboutZ = Plane.of(0, 1, Math.atan2(rest.m01, rest.m00));
        aboutX = Plane.of(1, 2, pitch);
        aboutY = Plane.of(2, 0, yaw);
    }

    /** Turns a cell, which is at most 16,384 from zero, about cell zero. */
    void apply(int[] cell) {
        aboutZ.apply(cell);
        aboutX.apply(cell);
        aboutY.apply(cell);
    }
}

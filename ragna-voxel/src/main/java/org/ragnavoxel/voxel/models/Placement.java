package org.ragnavoxel.voxel.models;

import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;

/**
 * A move that takes whole voxels to whole voxels: quarter turns and mirrors about zero, then an
 * offset. Immutable. An offset that overflows an {@code int} throws {@link ArithmeticException}.
 */
public final class Placement {
    /** Leaves every voxel where it is. */
    public static final Placement IDENTITY = at(0, 0, 0);

    private static final double TOLERANCE = 1e-6;

    // The coordinate that each axis takes: 1 for X, 2 for Y and 3 for Z, negative where reversed.
    private final byte fromX;
    private final byte fromY;
    private final byte fromZ;
    private final int x;
    private final int y;
    private final int z;

    private Placement(int fromX, int fromY, int fromZ, int x, int y, int z) {
        this.fromX = (byte) fromX;
        this.fromY = (byte) fromY;
        this.fromZ = (byte) fromZ;
        this.x = x;
        this.y = y;
        this.z = z;
    }

    /** Returns an offset in voxels, with no turn. */
    public static Placement at(int x, int y, int z) {
        return new Placement(1, 2, 3, x, y, z);
    }

    /**
     * Returns the placement that a matrix in voxels describes.
     *
     * @throws IllegalArgumentException if it does not take whole voxels to whole voxels
     */
    public static Placement of(Matrix4x3dc m) {
        var nearest =
                new Placement(
                        nearestAxis(m.m00(), m.m10(), m.m20()),
                        nearestAxis(m.m01(), m.m11(), m.m21()),
                        nearestAxis(m.m02(), m.m12(), m.m22()),
                        (int) Math.rint(m.m30()),
                        (int) Math.rint(m.m31()),
                        (int) Math.rint(m.m32()));
        Matrix4x3d exact = nearest.toMatrix();
        if (exact.determinant() == 0 || !exact.equals(m, TOLERANCE) || !m.isFinite()) {
            throw new IllegalArgumentException(
                    "A placement takes only quarter turns, mirrors and an offset in whole voxels,"
                            + " not\n"
                            + m);
        }
        return nearest;
    }

    /** Returns the offset along X. */
    public int x() {
        return x;
    }

    /** Returns the offset along Y. */
    public int y() {
        return y;
    }

    /** Returns the offset along Z. */
    public int z() {
        return z;
    }

    /** Returns the same turn with another offset. */
    public Placement withOffset(int x, int y, int z) {
        return new Placement(fromX, fromY, fromZ, x, y, z);
    }

    /** Returns the placement that applies this one and then {@code next}. */
    public Placement then(Placement next) {
        return new Placement(
                pick(next.fromX, fromX, fromY, fromZ),
                pick(next.fromY, fromX, fromY, fromZ),
                pick(next.fromZ, fromX, fromY, fromZ),
                Math.addExact(pick(next.fromX, x, y, z), next.x),
                Math.addExact(pick(next.fromY, x, y, z), next.y),
                Math.addExact(pick(next.fromZ, x, y, z), next.z));
    }

    /** Returns the placement that undoes this one. */
    public Placement inverse() {
        var turn = new Placement(takerOf(1), takerOf(2), takerOf(3), 0, 0, 0);
        return at(Math.negateExact(x), Math.negateExact(y), Math.negateExact(z)).then(turn);
    }

    /** Writes where a voxel lands into {@code out}, and returns that. */
    public Vector3i apply(int voxelX, int voxelY, int voxelZ, Vector3i out) {
        return out.set(
                land(fromX, x, voxelX, voxelY, voxelZ),
                land(fromY, y, voxelX, voxelY, voxelZ),
                land(fromZ, z, voxelX, voxelY, voxelZ));
    }

    /** Returns a new matrix that moves points, given in voxels, in the same way. */
    public Matrix4x3d toMatrix() {
        return new Matrix4x3d(
                pick(fromX, 1, 0, 0),
                pick(fromY, 1, 0, 0),
                pick(fromZ, 1, 0, 0),
                pick(fromX, 0, 1, 0),
                pick(fromY, 0, 1, 0),
                pick(fromZ, 0, 1, 0),
                pick(fromX, 0, 0, 1),
                pick(fromY, 0, 0, 1),
                pick(fromZ, 0, 0, 1),
                x,
                y,
                z);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Placement p
                && fromX == p.fromX
                && fromY == p.fromY
                && fromZ == p.fromZ
                && x == p.x
                && y == p.y
                && z == p.z;
    }

    @Override
    public int hashCode() {
        return ((((fromX * 7 + fromY) * 7 + fromZ) * 8191 + x) * 8191 + y) * 8191 + z;
    }

    @Override
    public String toString() {
        return "Placement[(%s, %s, %s) + (%s, %s, %s)]"
                .formatted(label(fromX), label(fromY), label(fromZ), x, y, z);
    }

    private int takerOf(int axis) {
        if (Math.abs(fromX) == axis) {
            return Integer.signum(fromX);
        }
        return Math.abs(fromY) == axis ? 2 * Integer.signum(fromY) : 3 * Integer.signum(fromZ);
    }

    /** Reversing an axis takes the voxel [v, v + 1) to [-v - 1, -v). */
    private static int land(int from, int offset, int x, int y, int z) {
        int v = pick(Math.abs(from), x, y, z);
        return Math.addExact(from < 0 ? ~v : v, offset);
    }

    private static int pick(int from, int x, int y, int z) {
        int value = Math.abs(from) == 1 ? x : Math.abs(from) == 2 ? y : z;
        return from < 0 ? Math.negateExact(value) : value;
    }

    private static int nearestAxis(double x, double y, double z) {
        if (Math.abs(x) > 0.5) {
            return x < 0 ? -1 : 1;
        }
        if (Math.abs(y) > 0.5) {
            return y < 0 ? -2 : 2;
        }
        return z < 0 ? -3 : 3;
    }

    private static String label(int from) {
        return (from < 0 ? "-" : "") + "xyz".charAt(Math.abs(from) - 1);
    }
}

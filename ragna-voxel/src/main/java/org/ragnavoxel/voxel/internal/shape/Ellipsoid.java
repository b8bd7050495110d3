package org.ragnavoxel.voxel.internal.shape;

import org.joml.Matrix3dc;

/**
 * A stretched and turned sphere. It is kept as the matrix {@code A Aᵀ} of its axes, from which each
 * shadow and slice of it follows.
 */
public final class Ellipsoid implements ConvexSolid {
    private final double x;
    private final double y;
    private final double z;
    private final double xx;
    private final double xy;
    private final double xz;
    private final double yy;
    private final double yz;
    private final double zz;

    /** The shadow along X is where the quadratic form of these three is at most 1. */
    private final double formYy;

    private final double formYz;
    private final double formZz;

    /** How the middle of a chord along X moves with Y and Z. */
    private final double shearY;

    private final double shearZ;

    /** Half the chord through the centre. */
    private final double chord;

    /** Makes one whose half axes are the columns of a matrix. */
    public Ellipsoid(double x, double y, double z, Matrix3dc m) {
        this.x = x;
        this.y = y;
        this.z = z;
        xx = m.m00() * m.m00() + m.m10() * m.m10() + m.m20() * m.m20();
        xy = m.m00() * m.m01() + m.m10() * m.m11() + m.m20() * m.m21();
        xz = m.m00() * m.m02() + m.m10() * m.m12() + m.m20() * m.m22();
        yy = m.m01() * m.m01() + m.m11() * m.m11() + m.m21() * m.m21();
        yz = m.m01() * m.m02() + m.m11() * m.m12() + m.m21() * m.m22();
        zz = m.m02() * m.m02() + m.m12() * m.m12() + m.m22() * m.m22();
        double shadow = yy * zz - yz * yz;
        formYy = zz / shadow;
        formYz = -yz / shadow;
        formZz = yy / shadow;
        shearY = xy * formYy + xz * formYz;
        shearZ = xy * formYz + xz * formZz;
        chord = Math.abs(m.determinant()) / Math.sqrt(shadow);
    }

    @Override
    public Bounds bounds() {
        return Bounds.around(x, y, z, Math.sqrt(xx), Math.sqrt(yy), Math.sqrt(zz));
    }

    @Override
    public void span(double beamY, double beamZ, double half, Span out) {
        out.clear();
        double dy = beamY - y;
        double dz = beamZ - z;
        if (half == 0) {
            addChord(dy, dz, out);
        } else if (xy == 0 && xz == 0 && yz == 0) {
            addChord(nearest(0, dy, half), nearest(0, dz, half), out);
        } else {
            addFurthest(1, dy, dz, half, out);
            addFurthest(-1, dy, dz, half, out);
        }
    }

    /** The furthest point in the beam is the shape's own tip, or on a side that faces the tip. */
    private void addFurthest(int sign, double dy, double dz, double half, Span out) {
        double toTip = sign / Math.sqrt(xx);
        double nearY = nearest(xy * toTip, dy, half);
        double nearZ = nearest(xz * toTip, dz, half);
        addChord(nearY, nearZ, out);
        addChord(nearY, nearest(tipOfSlice(sign, nearY, yy, xy, xz), dz, half), out);
        addChord(nearest(tipOfSlice(sign, nearZ, zz, xz, xy), dy, half), nearZ, out);
    }

    /** For the slice at {@code u} on one of Y and Z, returns where on the other its tip lies. */
    private double tipOfSlice(int sign, double u, double uu, double xu, double xv) {
        double scale = Math.max(0, 1 - u * u / uu) / (xx - xu * xu / uu);
        return u * yz / uu + sign * (xv - xu * yz / uu) * Math.sqrt(scale);
    }

    private static double nearest(double wanted, double middle, double half) {
        return wanted < middle - half
                ? middle - half
                : wanted > middle + half ? middle + half : wanted;
    }

    private void addChord(double dy, double dz, Span out) {
        double square = 1 - (formYy * dy + 2 * formYz * dz) * dy - formZz * dz * dz;
        if (square >= 0) {
            double middle = x + shearY * dy + shearZ * dz;
            double reach = chord * Math.sqrt(square);
            out.include(middle - reach, middle + reach);
        }
    }
}

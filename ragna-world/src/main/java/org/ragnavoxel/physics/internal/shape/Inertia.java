package org.ragnavoxel.physics.internal.shape;

import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Quaterniondc;
import org.joml.Vector3dc;

/** Arithmetic on inertia tensors. */
public final class Inertia {
    private Inertia() {}

    /** Returns the tensor of a mass whose second moments are given. */
    static Matrix3d ofMoments(double xx, double yy, double zz, double xy, double xz, double yz) {
        return new Matrix3d(yy + zz, -xy, -xz, -xy, xx + zz, -yz, -xz, -yz, xx + yy);
    }

    /** Returns the tensor of a point of mass at an offset. */
    static Matrix3d ofPoint(double mass, Vector3dc at) {
        return ofMoments(
                        at.x() * at.x(),
                        at.y() * at.y(),
                        at.z() * at.z(),
                        at.x() * at.y(),
                        at.x() * at.z(),
                        at.y() * at.z())
                .scale(mass);
    }

    /** Writes the tensor of a body after a rotation. */
    public static Matrix3d rotated(Matrix3dc tensor, Quaterniondc rotation, Matrix3d out) {
        Matrix3d back = out.rotation(rotation).transpose(new Matrix3d());
        return out.mul(tensor).mul(back);
    }
}

package org.ragnavoxel.voxel.internal.shape;

import org.joml.Matrix3dc;
import org.joml.Vector3d;

/** A turned box, kept as the slabs along every direction that can part it from a beam. */
public final class OrientedBox implements ConvexSolid {
    /** The points no further than {@code reach} from the centre along a direction. */
    private record Slab(double x, double y, double z, double reach) {}

    private static final int FACES = 3;

    /** A direction with less X than this counts as square to the rows. */
    private static final double SQUARE = 1e-12;

    private final Vector3d centre;
    private final Vector3d[] axes = new Vector3d[FACES];

    /** The box's own faces, which are all that a line needs; then X, Y and Z; then the edges. */
    private final Slab[] slabs = new Slab[4 * FACES];

    /** Makes one whose half axes are the columns of a matrix, which are square to each other. */
    public OrientedBox(double x, double y, double z, Matrix3dc halfAxes) {
        centre = new Vector3d(x, y, z);
        for (int i = 0; i < FACES; i++) {
            axes[i] = halfAxes.getColumn(i, new Vector3d());
        }
        for (int i = 0; i < FACES; i++) {
            Vector3d unit = axes[i].normalize(new Vector3d());
            slabs[i] = slab(unit.x, unit.y, unit.z);
            slabs[FACES + i] = slab(i == 0 ? 1 : 0, i == 1 ? 1 : 0, i == 2 ? 1 : 0);
            slabs[2 * FACES + i] = slab(-unit.z, 0, unit.x);
            slabs[3 * FACES + i] = slab(unit.y, -unit.x, 0);
        }
    }

    private Slab slab(double x, double y, double z) {
        double reach = 0;
        for (Vector3d axis : axes) {
            reach += Math.abs(axis.x * x + axis.y * y + axis.z * z);
        }
        double sign = x < 0 ? -1 : 1;
        return new Slab(sign * x, sign * y, sign * z, reach);
    }

    @Override
    public Bounds bounds() {
        return Bounds.around(
                centre.x,
                centre.y,
                centre.z,
                slabs[FACES].reach,
                slabs[FACES + 1].reach,
                slabs[FACES + 2].reach);
    }

    @Override
    public void span(double y, double z, double half, Span out) {
        out.set(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        for (int i = half == 0 ? FACES - 1 : slabs.length - 1; i >= 0; i--) {
            Slab slab = slabs[i];
            double offset = slab.y * (y - centre.y) + slab.z * (z - centre.z);
            double reach = slab.reach + half * (Math.abs(slab.y) + Math.abs(slab.z));
            if (slab.x > SQUARE) {
                out.restrict(
                        centre.x - (reach + offset) / slab.x, centre.x + (reach - offset) / slab.x);
            } else if (Math.abs(offset) > reach) {
                out.clear();
                return;
            }
        }
    }
}

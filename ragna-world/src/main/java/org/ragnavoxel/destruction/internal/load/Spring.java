package org.ragnavoxel.destruction.internal.load;

import static org.ragnavoxel.destruction.internal.load.SparseCholesky.DOF;

import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A bond as a short elastic beam between two rigid elements. All materials are equally stiff, with
 * a Young's modulus of 1, so a strain is a stress in pascals.
 */
final class Spring {
    /** The shear modulus. */
    private static final double SHEAR = 0.4;

    /** What pressure adds to the strength in shear, as in masonry and soil (Mohr-Coulomb). */
    private static final double FRICTION = 0.6;

    private static final double LEAST_METRES = 0.1;

    final Bond bond;

    /** Its elements, or {@link Node#FIXED}. */
    final int lower;

    final int upper;
    boolean broken;

    /** The share of its stiffness that is left, which need not be none when it is broken. */
    double intact = 1;

    double intactAsSolved = 1;

    /** Of the last solve: its stresses as shares of its strengths. */
    double tension;

    double compression;
    double shear;

    private final Vector3dc[] arms;
    private final double voxel;
    private final double length;

    /** Takes the centres of its elements; for a fixed one, that of the bond. */
    Spring(Bond bond, int lower, int upper, Vector3dc from, Vector3dc to, double voxelMetres) {
        this.bond = bond;
        this.lower = lower;
        this.upper = upper;
        voxel = voxelMetres;
        arms =
                new Vector3dc[] {
                    bond.centre().sub(from, new Vector3d()), bond.centre().sub(to, new Vector3d())
                };
        length = Math.max(LEAST_METRES, to.get(bond.axis()) - from.get(bond.axis()));
    }

    int end(int side) {
        return side == 0 ? lower : upper;
    }

    /** Returns its stress as a share of what breaks it. */
    double utilisation() {
        return Math.max(tension, Math.max(compression, shear));
    }

    /**
     * Writes the 12 by 12 matrix that gives its elements' forces from their motions.
     *
     * @param rows six of 12, with zeros or with what another call has left
     */
    void stiffness(double[] out, double[][] rows) {
        CrossSection section = bond.section();
        int axis = bond.axis();
        int u = CellVoxels.bitAxis(axis);
        int v = CellVoxels.rowAxis(axis);
        double stretch = intact * section.area * voxel * voxel / length;
        double bend = intact * voxel * voxel * voxel * voxel / length;
        writeStrains(rows);
        Arrays.fill(out, 0);
        addProduct(out, stretch, rows[axis], rows[axis]);
        addProduct(out, SHEAR * stretch, rows[u], rows[u]);
        addProduct(out, SHEAR * stretch, rows[v], rows[v]);
        addProduct(out, SHEAR * bend * (section.uu + section.vv), rows[3 + axis], rows[3 + axis]);
        addProduct(out, bend * section.vv, rows[3 + u], rows[3 + u]);
        addProduct(out, bend * section.uu, rows[3 + v], rows[3 + v]);
        addProduct(out, -bend * section.uv, rows[3 + u], rows[3 + v]);
        addProduct(out, -bend * section.uv, rows[3 + v], rows[3 + u]);
    }

    /** Works out its stresses from the motions of all elements. */
    void load(double[] motions) {
        double[] strain = new double[DOF];
        for (int side = 0; side < 2; side++) {
            int at = DOF * end(side);
            double scale = (2 * side - 1) / length;
            for (int i = 0; end(side) != Node.FIXED && i < 3; i++) {
                int next = (i + 1) % 3;
                int last = (i + 2) % 3;
                strain[i] +=
                        scale
                                * (motions[at + i]
                                        + arms[side].get(last) * motions[at + 3 + next]
                                        - arms[side].get(next) * motions[at + 3 + last]);
                strain[3 + i] += scale * motions[at + 3 + i];
            }
        }
        CrossSection section = bond.section();
        int axis = bond.axis();
        int u = CellVoxels.bitAxis(axis);
        int v = CellVoxels.rowAxis(axis);
        // Across Y, the axis, U and V are left-handed.
        double scale = axis == 1 ? -voxel : voxel;
        double mean = strain[axis];
        double slopeU = -scale * strain[3 + v];
        double slopeV = scale * strain[3 + u];
        double twist = scale * strain[3 + axis];
        double most = mean;
        double least = mean;
        double sideways = 0;
        for (int corner = 0; corner < CrossSection.CORNERS; corner++) {
            double normal =
                    mean + slopeU * section.cornerU(corner) + slopeV * section.cornerV(corner);
            most = Math.max(most, normal);
            least = Math.min(least, normal);
            double alongU = strain[u] - twist * section.cornerV(corner);
            double alongV = strain[v] + twist * section.cornerU(corner);
            sideways = Math.max(sideways, alongU * alongU + alongV * alongV);
        }
        tension = Math.min(Math.max(0, most) / section.tension, cracked(mean, slopeU, slopeV));
        compression = Math.max(0, -least) / section.compression;
        shear = SHEAR * Math.sqrt(sideways) / (section.shear + FRICTION * Math.max(0, -mean));
    }

    /**
     * A section that has cracked open on one side still bears a thrust that passes through it, as
     * in an arch. Returns the pressure on what is left, as a share of the strength.
     */
    private double cracked(double mean, double slopeU, double slopeV) {
        CrossSection section = bond.section();
        double force = mean * section.area;
        double offU = (slopeU * section.uu + slopeV * section.uv) / force;
        double offV = (slopeU * section.uv + slopeV * section.vv) / force;
        double edgeU = 0;
        double edgeV = 0;
        for (int corner = 0; corner < CrossSection.CORNERS; corner++) {
            edgeU = Math.max(edgeU, Math.copySign(1, offU) * section.cornerU(corner));
            edgeV = Math.max(edgeV, Math.copySign(1, offV) * section.cornerV(corner));
        }
        double leftU = 1 - Math.abs(offU) / edgeU;
        double leftV = 1 - Math.abs(offV) / edgeV;
        return mean < 0 && leftU > 0 && leftV > 0
                ? -mean / (0.75 * leftU * leftV * section.compression)
                : Double.POSITIVE_INFINITY;
    }

    /** Writes how far it opens and turns along each axis, for each unknown of its elements. */
    private void writeStrains(double[][] rows) {
        for (int side = 0; side < 2; side++) {
            int sign = 2 * side - 1;
            for (int i = 0; i < 3; i++) {
                int next = (i + 1) % 3;
                int last = (i + 2) % 3;
                rows[i][DOF * side + i] = sign;
                rows[i][DOF * side + 3 + next] = sign * arms[side].get(last);
                rows[i][DOF * side + 3 + last] = -sign * arms[side].get(next);
                rows[3 + i][DOF * side + 3 + i] = sign;
            }
        }
    }

    private static void addProduct(double[] out, double factor, double[] one, double[] other) {
        for (int i = 0; i < 2 * DOF; i++) {
            for (int j = 0; one[i] != 0 && j < 2 * DOF; j++) {
                out[2 * DOF * i + j] += factor * one[i] * other[j];
            }
        }
    }
}

package org.ragnavoxel.destruction.internal.load;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Joins the nodes on the two sides of a plane across an axis. One of them is null if it is ground.
 *
 * @param centre the centroid of the section, in metres
 */
record Bond(
        @Nullable Node lower,
        @Nullable Node upper,
        int axis,
        CrossSection section,
        Vector3dc centre) {
    /** Makes one in the plane before a layer of a cell. */
    static Bond in(
            GridPoint cell,
            CellSplitter.Plane plane,
            @Nullable Node lower,
            @Nullable Node upper,
            CrossSection section,
            Grades grades) {
        int axis = plane.axis();
        Vector3d centre =
                new Vector3d()
                        .setComponent(axis, plane.layer())
                        .setComponent(CellVoxels.bitAxis(axis), section.u)
                        .setComponent(CellVoxels.rowAxis(axis), section.v)
                        .fma(grades.cellEdge, new Vector3d(cell.x(), cell.y(), cell.z()))
                        .mul(grades.voxelMetres);
        return new Bond(lower, upper, axis, section, centre);
    }

    /** Returns the lower node for 0, and the upper for 1. */
    @Nullable Node end(int side) {
        return side == 0 ? lower : upper;
    }

    @Nullable Node other(Node node) {
        return node == lower ? upper : lower;
    }

    /** Returns its area as a share of the wider of its nodes, which is 0 at the ground. */
    double stoutness() {
        return lower == null || upper == null
                ? 0
                : (double) section.area
                        / Math.max(lower.part.widest[axis], upper.part.widest[axis]);
    }
}

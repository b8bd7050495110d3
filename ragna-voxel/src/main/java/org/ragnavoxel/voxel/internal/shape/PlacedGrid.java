package org.ragnavoxel.voxel.internal.shape;

import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;
import org.ragnavoxel.voxel.internal.storage.GridProbe;

/** A grid of cells, turned, stretched and moved into the world. */
public final class PlacedGrid implements Shape {
    /** Covers rounding, so that a box's cells hold those of every point in it. */
    private static final double SLACK = 1e-5;

    private static final double TIE = 0.1 * SLACK;

    private final Grid grid;
    private final Vector3d origin;
    private final Bounds bounds;

    /** From world voxels, counted from {@link #origin}, to the grid's cells; by columns. */
    private final double[] back;

    /** Places a grid by a matrix, which has an inverse, from its cells to world voxels. */
    public PlacedGrid(Grid grid, Matrix4x3dc toWorld) {
        this.grid = grid;
        origin = toWorld.getTranslation(new Vector3d());
        back =
                new Matrix4x3d(toWorld)
                        .setTranslation(0, 0, 0)
                        .determineProperties()
                        .invert()
                        .get(new double[12]);
        Box cells = grid.bricks().scaled(Bricks.EDGE);
        var min = new Vector3d();
        var max = new Vector3d();
        toWorld.transformAab(
                cells.minX(),
                cells.minY(),
                cells.minZ(),
                cells.maxX(),
                cells.maxY(),
                cells.maxZ(),
                min,
                max);
        bounds =
                new Bounds(
                        min.x + SLACK,
                        min.y + SLACK,
                        min.z + SLACK,
                        max.x - SLACK,
                        max.y - SLACK,
                        max.z - SLACK);
    }

    public Grid grid() {
        return grid;
    }

    @Override
    public Bounds bounds() {
        return bounds;
    }

    /** Returns the grid's id at a point of the world. */
    public int idAt(GridProbe probe, double x, double y, double z) {
        return probe.get(
                floor(exact(0, x, y, z)), floor(exact(1, x, y, z)), floor(exact(2, x, y, z)));
    }

    /** Returns a box of the grid's cells that holds a cube of the world, given by its middle. */
    public Box cellsUnder(double x, double y, double z, double half) {
        double u = exact(0, x, y, z);
        double v = exact(1, x, y, z);
        double w = exact(2, x, y, z);
        double du = reach(0, half);
        double dv = reach(1, half);
        double dw = reach(2, half);
        return new Box(
                floor(u - du),
                floor(v - dv),
                floor(w - dw),
                floor(u + du) + 1,
                floor(v + dv) + 1,
                floor(w + dw) + 1);
    }

    /**
     * Returns where a point of the world lies on one of the grid's axes. Its floor is the cell: a
     * point on a face goes to the higher one even when rounding has put it just below.
     */
    public double coordinate(int axis, double x, double y, double z) {
        return exact(axis, x, y, z) + TIE;
    }

    /** Returns how far a step through the world goes along one of the grid's axes. */
    public double step(int axis, double x, double y, double z) {
        return back[axis] * x + back[3 + axis] * y + back[6 + axis] * z;
    }

    /** Returns a bound on the numbers that are summed for a point, which their rounding follows. */
    public double greatestTerm(double x, double y, double z) {
        double far = Math.abs(x - origin.x) + Math.abs(y - origin.y) + Math.abs(z - origin.z);
        return Math.max(reach(0, far), Math.max(reach(1, far), reach(2, far)));
    }

    private double exact(int axis, double x, double y, double z) {
        return step(axis, x - origin.x, y - origin.y, z - origin.z);
    }

    /** Returns how far a cube reaches from its middle along one of the grid's axes. */
    private double reach(int axis, double half) {
        return SLACK
                + half
                        * (Math.abs(back[axis])
                                + Math.abs(back[3 + axis])
                                + Math.abs(back[6 + axis]));
    }

    private static int floor(double exact) {
        return Math.min((int) Math.floor(exact + TIE), Integer.MAX_VALUE - 1);
    }
}

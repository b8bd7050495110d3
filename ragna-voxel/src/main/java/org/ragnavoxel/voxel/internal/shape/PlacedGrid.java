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

    private final Grid grid;
    private final Vector3d origin;
    private final Bounds bounds;

    /** From world voxels, counted from {@link #origin}, to the grid's cells. */
    private final Matrix4x3d back;

    /** Places a grid by a matrix, which has an inverse, from its cells to world voxels. */
    public PlacedGrid(Grid grid, Matrix4x3dc toWorld) {
        this.grid = grid;
        origin = toWorld.getTranslation(new Vector3d());
        back = new Matrix4x3d(toWorld).setTranslation(0, 0, 0).determineProperties().invert();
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
        return probe.get(floor(u(x, y, z)), floor(v(x, y, z)), floor(w(x, y, z)));
    }

    /** Returns a box of the grid's cells that holds a cube of the world, given by its middle. */
    public Box cellsUnder(double x, double y, double z, double half) {
        double u = u(x, y, z);
        double v = v(x, y, z);
        double w = w(x, y, z);
        double du =
                SLACK + half * (Math.abs(back.m00()) + Math.abs(back.m10()) + Math.abs(back.m20()));
        double dv =
                SLACK + half * (Math.abs(back.m01()) + Math.abs(back.m11()) + Math.abs(back.m21()));
        double dw =
                SLACK + half * (Math.abs(back.m02()) + Math.abs(back.m12()) + Math.abs(back.m22()));
        return new Box(
                floor(u - du),
                floor(v - dv),
                floor(w - dw),
                floor(u + du) + 1,
                floor(v + dv) + 1,
                floor(w + dw) + 1);
    }

    private double u(double x, double y, double z) {
        return back.m00() * (x - origin.x)
                + back.m10() * (y - origin.y)
                + back.m20() * (z - origin.z);
    }

    private double v(double x, double y, double z) {
        return back.m01() * (x - origin.x)
                + back.m11() * (y - origin.y)
                + back.m21() * (z - origin.z);
    }

    private double w(double x, double y, double z) {
        return back.m02() * (x - origin.x)
                + back.m12() * (y - origin.y)
                + back.m22() * (z - origin.z);
    }

    /** A point on a face goes to the higher cell even when rounding has put it just below. */
    private static int floor(double value) {
        return Math.min((int) Math.floor(value + 0.1 * SLACK), Integer.MAX_VALUE - 1);
    }
}

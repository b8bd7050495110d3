package org.ragnavoxel.destruction.internal.fracture;

import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.voxel.Units;

/**
 * Where some cells lie in the world.
 *
 * @param origin the zero of the cells, in world metres
 * @param cellMetres the edge of a cell, with any scale
 */
public record CellFrame(Vector3dc origin, Quaterniondc rotation, double cellMetres) {
    public static CellFrame ofTerrain(int level) {
        return new CellFrame(new Vector3d(), new Quaterniond(), Units.cellMetres(level));
    }

    /** Returns that of cells whose zero is at a cell of these. */
    public CellFrame movedBy(Vector3dc cells) {
        return new CellFrame(toWorld(cells), rotation, cellMetres);
    }

    public Vector3d toCells(Vector3dc world) {
        return rotation.transformInverse(world.sub(origin, new Vector3d())).div(cellMetres);
    }

    public Vector3d toWorld(Vector3dc cells) {
        return rotation.transform(cells.mul(cellMetres, new Vector3d())).add(origin);
    }
}

package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;

/** A part of a cell, at its place in the load graph. Lengths are in metres. */
final class Node {
    static final int FIXED = -1;

    final GridPoint cell;

    /** Its place among the parts of its cell's shape. */
    final int index;

    final CellShape.Part part;
    final Vector3d centre;
    final double kilograms;
    final List<Bond> bonds = new ArrayList<>(6);

    /** Its place among the nodes that can move. */
    int number = FIXED;

    /** Through how many more nodes of the terrain's surface the graph may grow from it. */
    int slack = -1;

    /** Whether it is bonded to the ground. */
    boolean grounded;

    Node(GridPoint cell, int index, CellShape.Part part, Grades grades) {
        this.cell = cell;
        this.index = index;
        this.part = part;
        centre =
                new Vector3d(cell.x(), cell.y(), cell.z())
                        .mul(grades.cellEdge)
                        .add(part.centre[0], part.centre[1], part.centre[2])
                        .mul(grades.voxelMetres);
        kilograms = part.weight * grades.voxelMetres * grades.voxelMetres * grades.voxelMetres;
    }
}

package org.ragnavoxel.voxel;

/** Changes cells one by one. It is called on the thread that asked for the change. */
@FunctionalInterface
public interface CellMapper {
    /** Returns the new id of a cell that now has the id {@code current}. */
    int map(int x, int y, int z, int current);
}

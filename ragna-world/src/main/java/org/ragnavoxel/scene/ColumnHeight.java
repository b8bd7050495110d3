package org.ragnavoxel.scene;

/** The height of the ground in whole voxels. */
@FunctionalInterface
public interface ColumnHeight {
    /** Returns the Y of the first voxel above the ground in a column. */
    int topAt(int x, int z);
}

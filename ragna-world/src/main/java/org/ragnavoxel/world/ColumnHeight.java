package org.ragnavoxel.world;

/** The height of the ground in whole voxels. Several workers call it at once. */
@FunctionalInterface
public interface ColumnHeight {
    /** Returns the Y of the first voxel above the ground in a column. */
    int topAt(int x, int z);
}

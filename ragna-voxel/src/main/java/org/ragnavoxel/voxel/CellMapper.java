package org.ragnavoxel.voxel;

/**
 * Changes cells one by one. A {@link VolumeBuilder} calls it on its own thread, and a scene on many
 * workers at once.
 */
@FunctionalInterface
public interface CellMapper {
    /** Returns the new id of a cell that now has the id {@code current}. */
    int map(int x, int y, int z, int current);
}

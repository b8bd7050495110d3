package org.ragnavoxel.voxel;

/**
 * Picks cells by their place. A {@link VolumeBuilder} calls it on the caller's thread, and a scene
 * on many workers at once.
 */
@FunctionalInterface
public interface CellPredicate {
    /** Returns whether a cell is picked. */
    boolean test(int x, int y, int z);
}

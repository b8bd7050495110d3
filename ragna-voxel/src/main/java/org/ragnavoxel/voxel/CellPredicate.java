package org.ragnavoxel.voxel;

/** Picks cells by their place. */
@FunctionalInterface
public interface CellPredicate {
    /** Returns whether a cell is picked. */
    boolean test(int x, int y, int z);
}

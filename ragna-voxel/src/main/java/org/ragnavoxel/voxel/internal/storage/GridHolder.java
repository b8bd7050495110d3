package org.ragnavoxel.voxel.internal.storage;

/** Lets the engine reach the grid inside a public type that has no public method for it. */
public abstract class GridHolder {
    final Grid grid;

    protected GridHolder(Grid grid) {
        this.grid = grid;
    }
}

package org.ragnavoxel.voxel.internal.storage;

/** Lets the engine reach the grid builder inside a public type that has no public method for it. */
public abstract class GridBuilderHolder {
    final GridBuilder grid;

    protected GridBuilderHolder(GridBuilder grid) {
        this.grid = grid;
    }
}

package org.ragnavoxel.liquid.internal;

import org.ragnavoxel.world.VoxelWorld;

/** Where a terrain's moving liquid comes from: the engine's own steps, or another engine's. */
public interface FlowSource {
    VoxelWorld terrain();

    FlowFrame frame();

    /** Returns whether nothing moves, and nothing so far will set anything moving. */
    boolean isStill();

    /** Returns how many voxels of liquid the frame has more than the terrain shows now. */
    long unwritten();
}

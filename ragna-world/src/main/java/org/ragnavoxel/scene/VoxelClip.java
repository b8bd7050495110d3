package org.ragnavoxel.scene;

import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Box;

/** A box of voxels copied from a scene, to be pasted into any with the same palette. Immutable. */
public final class VoxelClip {
    final VoxelVolume cells;

    /** The part of {@link #cells} that was asked for. */
    final Box box;

    VoxelClip(VoxelVolume cells, Box box) {
        this.cells = cells;
        this.box = box;
    }

    /** Returns the size in voxels. */
    public Vector3ic size() {
        return new Vector3i(
                box.maxX() - box.minX(), box.maxY() - box.minY(), box.maxZ() - box.minZ());
    }
}

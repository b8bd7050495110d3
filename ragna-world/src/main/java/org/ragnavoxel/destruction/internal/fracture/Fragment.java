package org.ragnavoxel.destruction.internal.fracture;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.physics.internal.shape.VoxelShape;

/**
 * Cells that have broken off.
 *
 * @param solid whose pivot is its centre of mass
 * @param position where the pivot was, in metres of the cells that it broke off
 */
public record Fragment(VoxelShape solid, Vector3dc position) {
    /** Returns where the zero of its cells was, in the same metres. */
    public Vector3d origin() {
        return position.sub(solid.pivot(), new Vector3d());
    }
}

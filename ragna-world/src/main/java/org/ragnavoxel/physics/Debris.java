package org.ragnavoxel.physics;

import org.ragnavoxel.physics.internal.shape.VoxelShape;

/**
 * The component that physics gives a piece that has broken off, along with a transform, a voxel
 * object and a {@link RigidBody}. The entity is destroyed when the piece breaks again or is stamped
 * back into the world. A game that destroys it, say to collect it, removes its voxels for good.
 * Immutable.
 */
public final class Debris {
    private final VoxelShape solid;

    Debris(VoxelShape solid) {
        this.solid = solid;
    }

    /** Returns how many voxels it is made of; cells, in a world whose finest level is above 0. */
    public long voxels() {
        return solid.count();
    }

    /** Returns the volume of those. */
    public double cubicMetres() {
        return solid.cubicMetres();
    }

    @Override
    public String toString() {
        return "Debris of " + voxels() + " voxels";
    }
}

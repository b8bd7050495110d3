package org.ragnavoxel.physics;

/**
 * The component that physics gives a piece that has broken off, along with a transform, a voxel
 * object and a {@link RigidBody}. The entity is destroyed when the piece breaks again or is stamped
 * back into the world. A game that destroys it, say to collect it, removes its voxels for good.
 *
 * @param voxels how many it is made of; cells, in a world whose finest level is above 0
 */
public record Debris(long voxels) {}

package org.ragnavoxel.voxel.models;

/** Takes voxels one at a time. It is called on the thread that asked for them. */
@FunctionalInterface
public interface VoxelVisitor {
    /** Takes the position of a voxel and its id, which is never air. */
    void visit(int x, int y, int z, int id);
}

package org.ragnavoxel.voxel.query;

/**
 * Where a ray or a moving box first met a voxel. The voxel plus the face's normal is the free place
 * in front of it.
 *
 * @param x the voxel's X, in world voxels whatever the level
 * @param y the voxel's Y
 * @param z the voxel's Z
 * @param id the voxel's id
 * @param face the side that was entered, or {@link Face#NONE} if the query began inside
 * @param distance how far the ray or the box had gone, in metres
 * @param level the level of the data that was hit; above 0 the surface is only as fine as its cells
 */
public record VoxelHit(int x, int y, int z, int id, Face face, double distance, int level) {}

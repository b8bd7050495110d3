package org.ragnavoxel.world;

import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * Where moving liquid is at one moment, which a world's queries and edits see in place of its
 * stored voxels. It changes no solid. It is immutable, and any thread may call it.
 */
public interface LiquidOverlay {
    /** The cause of the edits that store liquid where it is. They add and remove none. */
    Cause CAUSE = Cause.flow("liquid");

    /** The author of those that a world makes itself, just before an edit or an undo. */
    Author AUTHOR = new Author(Long.MIN_VALUE);

    /** Returns the last {@linkplain VoxelWorld#version version} whose edits it takes in. */
    long version();

    /** Returns whether it may differ from the stored voxels anywhere in a box. */
    boolean overlaps(Vector3ic minVoxel, Vector3ic maxVoxel);

    /** Returns the id of a voxel that has another, or the same, in the world's own cells. */
    int voxelAt(int x, int y, int z, int stored);

    /** Returns the cells of a chunk from the world's own. Null stands for air in both. */
    @Nullable VoxelVolume chunkAt(ChunkCoord chunk, @Nullable VoxelVolume stored);

    /** Puts the liquid into a builder that has the world's own cells, in the bricks of a box. */
    void paint(VolumeBuilder stored, Vector3ic minVoxel, Vector3ic maxVoxel);
}

package org.ragnavoxel.streaming;

import org.ragnavoxel.voxel.VoxelVolume;

/**
 * The component that holds a resident chunk's cells. The streamer replaces it when the chunk
 * changes ring; games only read it. Immutable.
 *
 * @param voxels the chunk at the level of its ring
 */
public record ChunkVoxelsRef(VoxelVolume voxels) {}

/**
 * What a save is made of. A {@link org.ragnavoxel.voxel.chunks.ChunkStore} takes each changed
 * {@link org.ragnavoxel.voxel.chunks.Chunk} in a {@link org.ragnavoxel.voxel.chunks.SaveBatch}, and
 * knows its world by a {@link org.ragnavoxel.voxel.chunks.WorldMeta}. The store that writes to a
 * disk is in {@code ragna-storage}.
 */
package org.ragnavoxel.voxel.chunks;

/**
 * Rays, moving boxes and overlaps. Scenes and streamers are each a {@link
 * org.ragnavoxel.voxel.query.VoxelReader}, whose queries give a {@link
 * org.ragnavoxel.voxel.query.VoxelHit}.
 */
package org.ragnavoxel.voxel.query;

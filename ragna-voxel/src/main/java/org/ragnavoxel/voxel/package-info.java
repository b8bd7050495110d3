/**
 * Materials and cells. A {@link org.ragnavoxel.voxel.Palette} gives each {@link
 * org.ragnavoxel.voxel.Material} its voxel id. A {@link org.ragnavoxel.voxel.VolumeBuilder} paints
 * a {@link org.ragnavoxel.voxel.Region} at some level of detail, and makes an immutable {@link
 * org.ragnavoxel.voxel.VoxelVolume}. {@link org.ragnavoxel.voxel.Units} has the sizes.
 */
package org.ragnavoxel.voxel;

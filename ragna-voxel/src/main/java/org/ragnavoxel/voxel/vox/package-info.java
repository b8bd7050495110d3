/** MagicaVoxel files: {@link org.ragnavoxel.voxel.vox.VoxFile} reads and writes models. */
package org.ragnavoxel.voxel.vox;

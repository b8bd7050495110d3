/** Bounded worlds that fit in memory: see {@link org.ragnavoxel.scene.VoxelScene}. */
package org.ragnavoxel.scene;

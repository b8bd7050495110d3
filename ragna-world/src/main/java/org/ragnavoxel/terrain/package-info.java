/**
 * What makes an endless world. Implement {@link org.ragnavoxel.terrain.TerrainSource}, or use
 * {@link org.ragnavoxel.terrain.ReferenceWorld} as it is or as the ground under your own.
 */
package org.ragnavoxel.terrain;

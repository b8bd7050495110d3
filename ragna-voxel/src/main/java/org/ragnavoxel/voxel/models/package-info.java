/**
 * Voxel art. A {@link org.ragnavoxel.voxel.models.Model} is a list of parts over some frames, and a
 * {@link org.ragnavoxel.voxel.models.ModelInstance} turns it into primitives that stamp it into a
 * world.
 */
package org.ragnavoxel.voxel.models;

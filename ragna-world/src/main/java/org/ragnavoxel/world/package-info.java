/**
 * The voxel world that scenes and streamers share: {@link org.ragnavoxel.world.VoxelWorld} takes an
 * {@link org.ragnavoxel.world.Edit}, and tells its subscribers of each {@link
 * org.ragnavoxel.world.ChangeSet}.
 */
package org.ragnavoxel.world;

/** The entities that a scene or a streamer saves with its voxels. */
package org.ragnavoxel.saving;

/**
 * Models by name, loaded in the background by an {@link org.ragnavoxel.voxel.assets.AssetLibrary}.
 */
package org.ragnavoxel.voxel.assets;

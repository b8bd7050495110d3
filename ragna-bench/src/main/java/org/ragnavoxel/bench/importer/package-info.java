/** Voxelising large meshes. */
@NullMarked
package org.ragnavoxel.bench.importer;

import org.jspecify.annotations.NullMarked;

/** Shows a MagicaVoxel file, and lists its voxels. */
@NullMarked
package org.ragnavoxel.examples.viewer;

import org.jspecify.annotations.NullMarked;

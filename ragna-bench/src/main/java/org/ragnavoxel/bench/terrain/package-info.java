/** Worlds from the terrain toolkit beside sources that are written by hand. */
@NullMarked
package org.ragnavoxel.bench.terrain;

import org.jspecify.annotations.NullMarked;

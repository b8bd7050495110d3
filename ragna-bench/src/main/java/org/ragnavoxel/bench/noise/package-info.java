/** Simplex noise beside JOML's. */
@NullMarked
package org.ragnavoxel.bench.noise;

import org.jspecify.annotations.NullMarked;

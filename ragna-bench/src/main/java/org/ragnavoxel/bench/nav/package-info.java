/** Paths beside A* over a grid, the time until a breach is used, and the steps of a crowd. */
@NullMarked
package org.ragnavoxel.bench.nav;

import org.jspecify.annotations.NullMarked;

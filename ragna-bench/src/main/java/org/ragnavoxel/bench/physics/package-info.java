/** Bodies beside bare PhysX, and how rays and characters scale. */
@NullMarked
package org.ragnavoxel.bench.physics;

import org.jspecify.annotations.NullMarked;

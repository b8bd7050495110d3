/** The mesher beside a plain one. */
@NullMarked
package org.ragnavoxel.bench.mesh;

import org.jspecify.annotations.NullMarked;

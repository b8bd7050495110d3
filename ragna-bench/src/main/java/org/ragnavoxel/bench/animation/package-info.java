/** Crowds of animated figures. */
@NullMarked
package org.ragnavoxel.bench.animation;

import org.jspecify.annotations.NullMarked;

/** The game's dedicated server. */
@NullMarked
package org.ragnavoxel.examples.dedicated;

import org.jspecify.annotations.NullMarked;

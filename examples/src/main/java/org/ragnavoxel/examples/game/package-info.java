/** The example game's command line. The game itself is in {@code play}. */
@NullMarked
package org.ragnavoxel.examples.game;

import org.jspecify.annotations.NullMarked;

/** Scripts that play the game, and the report that measures them. */
@NullMarked
package org.ragnavoxel.examples.game.tours;

import org.jspecify.annotations.NullMarked;

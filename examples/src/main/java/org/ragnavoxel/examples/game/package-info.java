/** The example game: a flight over the reference world, by a player or by a scripted tour. */
@NullMarked
package org.ragnavoxel.examples.game;

import org.jspecify.annotations.NullMarked;

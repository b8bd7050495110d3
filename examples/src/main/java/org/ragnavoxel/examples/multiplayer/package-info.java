/** What the game, its dedicated server and the bots have in common. */
@NullMarked
package org.ragnavoxel.examples.multiplayer;

import org.jspecify.annotations.NullMarked;

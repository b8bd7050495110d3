/**
 * What lives and moves in the game's world, as a plugin that needs no renderer: furniture,
 * vehicles, villagers, animals and the jobs.
 */
@NullMarked
package org.ragnavoxel.examples.village;

import org.jspecify.annotations.NullMarked;

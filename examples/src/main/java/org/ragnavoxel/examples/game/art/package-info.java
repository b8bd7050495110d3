/** The game's sounds, models and icons, all made by code. */
@NullMarked
package org.ragnavoxel.examples.game.art;

import org.jspecify.annotations.NullMarked;

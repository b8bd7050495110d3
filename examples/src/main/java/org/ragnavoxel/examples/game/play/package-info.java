/** The game itself. Read {@code Sandbox} first, and then {@code Game}. */
@NullMarked
package org.ragnavoxel.examples.game.play;

import org.jspecify.annotations.NullMarked;

/** The game's protocol, and its rules on the server. Read {@code SharedWorld} first. */
@NullMarked
package org.ragnavoxel.examples.multiplayer;

import org.jspecify.annotations.NullMarked;

/** Plays a co-op game at random for minutes, and checks the clients, the memory and the save. */
@NullMarked
package org.ragnavoxel.examples.soak;

import org.jspecify.annotations.NullMarked;

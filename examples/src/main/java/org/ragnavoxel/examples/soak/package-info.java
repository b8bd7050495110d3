/** Plays at random for minutes, and checks the memory and the save. */
@NullMarked
package org.ragnavoxel.examples.soak;

import org.jspecify.annotations.NullMarked;

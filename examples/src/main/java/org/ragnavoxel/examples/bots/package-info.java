/** Plays on a dedicated server with many simulated players, and measures the server. */
@NullMarked
package org.ragnavoxel.examples.bots;

import org.jspecify.annotations.NullMarked;

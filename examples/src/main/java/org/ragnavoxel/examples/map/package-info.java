/** Draws the map of any terrain source. */
@NullMarked
package org.ragnavoxel.examples.map;

import org.jspecify.annotations.NullMarked;

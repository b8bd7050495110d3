/** The game's world, and an example of a terrain source that builds on the reference world. */
@NullMarked
package org.ragnavoxel.examples.valley;

import org.jspecify.annotations.NullMarked;

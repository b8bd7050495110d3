/** The game that docs/tutorial.md builds, as it is after the last step. */
@NullMarked
package org.ragnavoxel.examples.tutorial;

import org.jspecify.annotations.NullMarked;

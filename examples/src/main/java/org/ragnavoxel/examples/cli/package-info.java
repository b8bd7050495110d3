/** The options and the error handling that the example programs have in common. */
@NullMarked
package org.ragnavoxel.examples.cli;

import org.jspecify.annotations.NullMarked;

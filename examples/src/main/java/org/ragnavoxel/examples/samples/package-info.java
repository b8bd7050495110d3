/** Programs of one file that show one idea each. */
@NullMarked
package org.ragnavoxel.examples.samples;

import org.jspecify.annotations.NullMarked;

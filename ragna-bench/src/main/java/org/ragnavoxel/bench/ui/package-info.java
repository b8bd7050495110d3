/** The cost of widgets on the main thread. */
@NullMarked
package org.ragnavoxel.bench.ui;

import org.jspecify.annotations.NullMarked;

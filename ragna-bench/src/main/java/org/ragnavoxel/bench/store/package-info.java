/** Saving and loading, beside SQLite. */
@NullMarked
package org.ragnavoxel.bench.store;

import org.jspecify.annotations.NullMarked;

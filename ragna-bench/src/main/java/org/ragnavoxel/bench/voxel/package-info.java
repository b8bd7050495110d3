/** A scene's edits and rays beside a dense array's, and its memory. */
@NullMarked
package org.ragnavoxel.bench.voxel;

import org.jspecify.annotations.NullMarked;

/** Editing a scene and a streamer beside a dense array. */
@NullMarked
package org.ragnavoxel.bench.edit;

import org.jspecify.annotations.NullMarked;

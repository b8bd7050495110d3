/** The streamer beside a bare loop that generates and meshes the same regions. */
@NullMarked
package org.ragnavoxel.bench.stream;

import org.jspecify.annotations.NullMarked;

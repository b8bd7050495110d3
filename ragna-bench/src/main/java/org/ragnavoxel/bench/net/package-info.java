/** Multiplayer, over real QUIC on 127.0.0.1. */
@NullMarked
package org.ragnavoxel.bench.net;

import org.jspecify.annotations.NullMarked;

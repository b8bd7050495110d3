package org.ragnavoxel.audio.internal;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Where a mixer gets its device. No call waits. */
interface DeviceSource {
    /** Closes the device that was in use, if any, and opens the default one. Null means none. */
    CompletableFuture<@Nullable Device> open(@Nullable Device previous);

    /** Returns how often another device has become the default. */
    default int changes() {
        return 0;
    }
}

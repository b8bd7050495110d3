package org.ragnavoxel.voxel.chunks;

import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;

/**
 * The right to keep a store's chunks in memory and write them back, which one streamer or scene has
 * at a time. Two would each overwrite what the other had saved. Any thread may close it.
 */
public final class StoreClaim implements AutoCloseable {
    /** Kept here and not in the stores, so that a game's own store is guarded with no code. */
    private static final Map<ChunkStore, String> OWNERS = new WeakHashMap<>();

    private final ChunkStore store;
    private boolean closed;

    StoreClaim(ChunkStore store, String owner) {
        this.store = store;
        synchronized (OWNERS) {
            String other = OWNERS.putIfAbsent(store, Objects.requireNonNull(owner, "owner"));
            if (other != null) {
                throw new IllegalStateException(
                        "The store is in use by %s, which must be closed before %s can have it"
                                .formatted(other, owner));
            }
        }
    }

    /** Lets another claim the store. Closing twice is harmless. */
    @Override
    public void close() {
        synchronized (OWNERS) {
            if (!closed) {
                closed = true;
                OWNERS.remove(store);
            }
        }
    }
}

package org.ragnavoxel.ecs;

import org.ragnavoxel.ecs.internal.storage.Storage;

/** What a world held when {@link World#stats()} was called. Immutable. */
public final class WorldStats {
    private final int entities;
    private final int archetypes;
    private final int chunks;
    private final int pooledChunks;
    private final long nativeBytes;

    WorldStats(Storage storage) {
        entities = storage.entities.alive();
        archetypes = storage.archetypes.count();
        chunks = storage.chunks.inUse();
        pooledChunks = storage.chunks.pooled();
        nativeBytes = storage.chunks.nativeBytes();
    }

    /** {@return the number of living entities} */
    public int entities() {
        return entities;
    }

    /** {@return how many sets of components have occurred} */
    public int archetypes() {
        return archetypes;
    }

    /** {@return the number of chunks that hold entities} */
    public int chunks() {
        return chunks;
    }

    /** {@return the number of empty chunks, which any archetype can take} */
    public int pooledChunks() {
        return pooledChunks;
    }

    /** {@return the memory of both kinds of chunk} */
    public long nativeBytes() {
        return nativeBytes;
    }

    @Override
    public String toString() {
        return entities + " entities in " + archetypes + " archetypes and " + chunks + " chunks";
    }
}

package org.ragnavoxel.ecs;

/**
 * What a world held when {@link World#stats()} was called.
 *
 * @param entities the living entities
 * @param archetypes the sets of components that have occurred
 * @param chunks the chunks that hold entities
 * @param pooledChunks the empty chunks, which any archetype can take
 * @param nativeBytes the memory of both kinds of chunk
 */
public record WorldStats(
        int entities, int archetypes, int chunks, int pooledChunks, long nativeBytes) {}

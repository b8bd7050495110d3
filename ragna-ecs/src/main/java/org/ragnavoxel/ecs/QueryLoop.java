package org.ragnavoxel.ecs;

import org.ragnavoxel.ecs.internal.query.FusedWalk;

/**
 * A query and its callback, which have not run yet. A {@link LoopSystem} gives one to its {@link
 * Scheduler}. It is made by a query's {@code updateLoop}, {@code forEachLoop} or {@link
 * Query#chunkLoop}. Immutable.
 */
public final class QueryLoop {
    final World world;
    final FusedWalk.Loop loop;

    QueryLoop(World world, FusedWalk.Loop loop) {
        this.world = world;
        this.loop = loop;
    }
}

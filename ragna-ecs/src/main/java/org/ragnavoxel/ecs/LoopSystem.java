package org.ragnavoxel.ecs;

/**
 * A system that is one loop over a query, which a {@link Scheduler} can fuse with its neighbours.
 * It is called on the thread that runs the scheduler. See {@link Scheduler#addLoop}.
 */
@FunctionalInterface
public interface LoopSystem {
    /**
     * {@return this step's loop}
     *
     * @param world the world to query
     * @param seconds the length of the step
     */
    QueryLoop loop(World world, float seconds);
}

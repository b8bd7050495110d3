package org.ragnavoxel.ecs;

/**
 * A piece of a game's logic, which a {@link Scheduler} runs: on the thread that calls it, or on any
 * if the system declares its {@link Access}.
 */
@FunctionalInterface
public interface GameSystem {
    /**
     * Does one step.
     *
     * @param world the world to work on
     * @param seconds the length of the step
     */
    void run(World world, float seconds);
}

package org.ragnavoxel.ecs;

/** A piece of a game's logic, which a {@link Scheduler} runs. */
@FunctionalInterface
public interface GameSystem {
    /**
     * Does one step.
     *
     * @param world the world to work on
     * @param dt the length of the step in seconds
     */
    void run(World world, float dt);
}

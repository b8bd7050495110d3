package org.ragnavoxel.physics.internal.body;

/**
 * Something that takes part in each step, such as joints. The calls come in the order in which they
 * stand here, on the thread of the physics. PhysX is idle in all but {@link #tell}.
 */
public interface SimulationFeature {
    /** Changes components, before the bodies are taken in. */
    default void beforeExchange() {}

    /** Takes in components, after the bodies have been, and makes and closes {@link Tie}s. */
    default void exchange() {}

    /** Releases what refers to a body's actor, which is about to change its scene or be freed. */
    default void leaving(Body body) {}

    /** Acts on the members, which are in their scenes and know whether they wait. */
    default void beforeStep(StepParameters step) {}

    /** Calls the game's listeners, at the end of a step. */
    default void tell() {}

    /** Frees what is left, after every member has left and before the scenes close. */
    default void close() {}
}

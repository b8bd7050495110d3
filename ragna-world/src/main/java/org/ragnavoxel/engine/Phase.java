package org.ragnavoxel.engine;

/**
 * A part of a frame, in the order that they run. Later releases may add phases, so do not store
 * ordinals.
 *
 * <p>Within a phase, systems run by their {@link org.ragnavoxel.ecs.Stage}, then in the order of
 * their plugins, and then in the order in which they were added.
 */
public enum Phase {
    /** Gathers events, from a window or a network. */
    INPUT,
    /**
     * Runs for each fixed step that is due. The game's {@code onFixedStep} and {@code
     * fixedSystems()} come just before the stage {@code UPDATE}.
     */
    FIXED_STEP,
    /** Follows each fixed step, and moves bodies. */
    PHYSICS,
    /**
     * Runs once a frame, in a pause too. The game's {@code onUpdate} and {@code frameSystems()}
     * come just before the stage {@code UPDATE}.
     */
    UPDATE,
    /** Gives children their world transforms. */
    TRANSFORM_PROPAGATION,
    /** Brings the floating origin and the terrain to where the camera and the foci are now. */
    STREAMING,
    /** Hands the renderer what it is to draw. A frame that is not drawn leaves it out. */
    EXTRACTION,
    /** Draws the picture. A frame that is not drawn leaves it out. */
    DRAWING,
    /** Ends each frame, drawn or not: sounds start, and what lasts for one frame is cleared. */
    END_OF_FRAME
}

package org.ragnavoxel.ecs;

/**
 * When a system runs. A {@link Scheduler} takes the stages in this order and flushes after each.
 * Later releases may add stages, so do not store ordinals.
 */
public enum Stage {
    /** Before everything else: input and clocks. */
    FIRST,
    /** Prepares what the game's logic reads. */
    PRE_UPDATE,
    /** The game's logic. */
    UPDATE,
    /** Reacts to the game's logic. */
    POST_UPDATE,
    /** After everything else: presentation and tidying up. */
    LAST
}

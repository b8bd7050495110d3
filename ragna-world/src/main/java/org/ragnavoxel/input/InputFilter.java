package org.ragnavoxel.input;

/** Sees events before the game does, as a user interface must. */
@FunctionalInterface
public interface InputFilter {
    /**
     * Is called for each event in order, on the engine's thread, as a frame begins. A consumed
     * press takes its repeats and its release with it, and a consumed axis rests at 0. Releases,
     * the pointer's position and the coming and going of gamepads reach every filter and the game,
     * whatever this returns.
     *
     * @return true to keep the event from the game and from the other filters
     */
    boolean consume(InputEvent event);
}

package org.ragnavoxel.examples.game.tours;

/** A script that plays the game through its input, in steps of equal length. */
interface Tour {
    int STEPS_A_SECOND = 60;
    double STEP_SECONDS = 1.0 / STEPS_A_SECOND;

    int steps();

    /** Called once the world has settled, before the first step. Returns false to end the game. */
    default boolean begin() {
        return true;
    }

    /** Returns whether a step depends on the terrain, and so waits for it unless in real time. */
    default boolean readsTerrain(int step) {
        return false;
    }

    /** Sends the input for a step, counted from 1. */
    void steer(int step);

    /** Called when a step has run, and been drawn if it is to be. */
    default void observe(int step) {}

    /** Is asked before each step. With true, that step is drawn and is the last. */
    default boolean endsWith(int step) {
        return false;
    }

    /** Adds what it has measured. */
    default void addTo(Report report) {}
}

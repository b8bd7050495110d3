package org.ragnavoxel.examples.game;

/** A script that plays the game through its input, in steps of equal length. */
interface Tour {
    double STEP_SECONDS = 1.0 / 60;

    int steps();

    /** Sends the input for a step, counted from 1. */
    void steer(int step);
}

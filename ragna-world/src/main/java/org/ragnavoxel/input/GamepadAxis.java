package org.ragnavoxel.input;

/** A stick's axis goes from -1 to 1, with right and up positive. A trigger goes from 0 to 1. */
public enum GamepadAxis {
    LEFT_X,
    LEFT_Y,
    RIGHT_X,
    RIGHT_Y,
    LEFT_TRIGGER,
    RIGHT_TRIGGER
}

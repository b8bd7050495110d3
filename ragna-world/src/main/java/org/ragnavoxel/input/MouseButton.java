package org.ragnavoxel.input;

/** A button of the mouse. */
public enum MouseButton {
    LEFT,
    RIGHT,
    MIDDLE,
    BACK,
    FORWARD
}

package org.ragnavoxel.input;

/** A button of the mouse. Later releases may add constants, so give a {@code switch} a default. */
public enum MouseButton implements Control {
    LEFT,
    RIGHT,
    MIDDLE,
    BACK,
    FORWARD
}

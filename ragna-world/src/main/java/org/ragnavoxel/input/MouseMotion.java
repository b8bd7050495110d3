package org.ragnavoxel.input;

/**
 * A direction of the mouse or of its wheel. Each whole notch of the wheel counts as a press. Later
 * releases may add constants, so give a {@code switch} a default.
 */
public enum MouseMotion implements Control {
    WHEEL_UP,
    WHEEL_DOWN,
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_UP,
    MOVE_DOWN
}

package org.ragnavoxel.input;

/**
 * A button of a gamepad, named after its place. The triggers and the directions of the sticks count
 * too: each has a value from 0 to 1, and is down from half way. Later releases may add constants,
 * so give a {@code switch} a default.
 */
public enum GamepadButton implements Control {
    /** The lowest of the four face buttons: A on an Xbox, and Cross on a PlayStation. */
    SOUTH,
    EAST,
    WEST,
    NORTH,
    BACK,
    GUIDE,
    START,
    /** The left stick, pressed in. */
    LEFT_STICK,
    /** The right stick, pressed in. */
    RIGHT_STICK,
    LEFT_SHOULDER,
    RIGHT_SHOULDER,
    DPAD_UP,
    DPAD_DOWN,
    DPAD_LEFT,
    DPAD_RIGHT,
    LEFT_TRIGGER,
    RIGHT_TRIGGER,
    LEFT_STICK_UP,
    LEFT_STICK_DOWN,
    LEFT_STICK_LEFT,
    LEFT_STICK_RIGHT,
    RIGHT_STICK_UP,
    RIGHT_STICK_DOWN,
    RIGHT_STICK_LEFT,
    RIGHT_STICK_RIGHT
}

package org.ragnavoxel.input;

/**
 * One gamepad. While it is unplugged it holds nothing, and it comes back when its model is plugged
 * in under its number. It keeps to the rules of {@link Input}. Games do not implement this
 * interface.
 */
public interface Gamepad {
    /** The most gamepads at a time. */
    int MAX_COUNT = 16;

    /** Returns its number. A gamepad that is plugged in takes the lowest that is free, from 0. */
    int number();

    /** Returns the name of its model. */
    String name();

    /** Returns whether it is plugged in. */
    boolean isConnected();

    /** Returns whether a button is down. */
    boolean held(GamepadButton button);

    /** Returns whether a button has just gone down, even if it is already up again. */
    boolean pressed(GamepadButton button);

    /** Returns whether a button has just gone up. */
    boolean released(GamepadButton button);

    /** Returns the position of a stick or a trigger, which grows from 0 past the dead zone. */
    double axis(GamepadAxis axis);

    /**
     * Shakes it, in place of any shaking under way. One without motors ignores this.
     *
     * @param low the strength of the heavy motor, from 0 to 1
     * @param high the strength of the light motor, from 0 to 1
     * @param seconds from 0 to 60
     */
    void rumble(double low, double high, double seconds);
}

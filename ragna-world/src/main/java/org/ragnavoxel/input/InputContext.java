package org.ragnavoxel.input;

import java.util.List;

/**
 * The actions of one situation, such as walking or driving. A press counts only for the actions
 * that had the control when it came, so one key can both enter a context and leave it. Games do not
 * implement this interface.
 */
public interface InputContext {
    /** What {@link #setGamepad} takes to listen to all of them. */
    int ANY_GAMEPAD = -1;

    /** Returns the name under which its bindings are saved. */
    String name();

    /** Returns what a player reads; by default "On foot" for the name "on_foot". */
    String label();

    /** Sets what a player reads. */
    InputContext setLabel(String label);

    /**
     * Makes an action, or returns the one that has this name and these defaults.
     *
     * @param name ASCII letters, digits, dashes and underscores
     * @throws IllegalArgumentException if it has been made with other defaults
     */
    InputAction action(String name, Control... defaults);

    /** Makes an axis of two actions of this context, or returns the one that is the same. */
    InputAxis axis(String name, InputAction negative, InputAction positive);

    /** Returns the action of a name, or throws an {@link IllegalArgumentException}. */
    InputAction actionNamed(String name);

    /** Returns the axis of a name, or throws an {@link IllegalArgumentException}. */
    InputAxis axisNamed(String name);

    /** Returns the actions in the order in which they were made. */
    List<InputAction> actions();

    /** Returns whether its actions respond. */
    boolean isEnabled();

    /** Sets whether its actions respond, at once. By default true. */
    InputContext setEnabled(boolean enabled);

    /**
     * Sets its priority, by default 0. While it is enabled, it takes the controls of its actions
     * away from the contexts with a lower one.
     */
    InputContext setPriority(int priority);

    /** Makes it listen to one gamepad by its number, as one of several players needs. */
    InputContext setGamepad(int number);
}

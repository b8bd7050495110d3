package org.ragnavoxel.input;

import java.util.List;

/**
 * Something that a player can do, by any of the controls that are bound to it. Its reads cover the
 * same time as those of {@link Input}. Games do not implement this interface.
 */
public interface InputAction {
    /** Returns the name under which its bindings are saved. */
    String name();

    /** Returns what a player reads; by default "Move left" for the name "move_left". */
    String label();

    /** Sets what a player reads. */
    InputAction setLabel(String label);

    /** Returns whether one of its controls is down. */
    boolean held();

    /** Returns whether one of its controls has just gone down, even if it is already up again. */
    boolean pressed();

    /** Returns whether the last of its controls has just gone up. */
    boolean released();

    /** Returns the greatest {@linkplain Input#value value} among its controls. */
    double value();

    /** Returns the controls that the game gave it. */
    List<Control> defaults();

    /** Returns its controls. */
    List<Control> bindings();

    /** Sets its controls, of which there may be none. */
    void setBindings(List<? extends Control> controls);

    /** Gives it its default controls. */
    void reset();

    /** Returns the other actions of its context that have a control. */
    List<InputAction> conflicts(Control control);
}

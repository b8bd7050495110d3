package org.ragnavoxel.input;

/**
 * Takes input events, from the window or from a script that plays the game. Only the application's
 * thread may call it. Games do not implement this interface.
 */
public interface InputSink {
    /** Reports any event. The first one from a gamepad plugs that in. */
    void send(InputEvent event);

    /** Reports that a key went down or up. It types no text. */
    default void key(Key key, boolean down) {
        change(key, 0, down);
    }

    /** Reports that a mouse button went down or up. */
    default void mouseButton(MouseButton button, boolean down) {
        change(button, 0, down);
    }

    /**
     * Reports that a button of a gamepad went down or up; a stick or a trigger goes all the way.
     */
    default void gamepadButton(int gamepad, GamepadButton button, boolean down) {
        change(button, gamepad, down);
    }

    /** Reports where a stick or a trigger is. */
    default void gamepadAxis(int gamepad, GamepadAxis axis, double value) {
        send(new InputEvent.AxisMoved(gamepad, axis, value));
    }

    /** Reports that a key went down and up again. */
    default void tap(Key key) {
        key(key, true);
        key(key, false);
    }

    /** Reports that a button of gamepad 0 went down and up again. */
    default void tap(GamepadButton button) {
        gamepadButton(0, button, true);
        gamepadButton(0, button, false);
    }

    /** Reports that a mouse button went down and up again. */
    default void click(MouseButton button) {
        mouseButton(button, true);
        mouseButton(button, false);
    }

    /**
     * Reports that the mouse moved, in pixels to the right and downwards. The pointer stays where
     * it is, as a captured one does: a script that drags calls {@link #mouseAt} too.
     */
    default void mouseMoved(double dx, double dy) {
        send(new InputEvent.MouseMoved(dx, dy));
    }

    /**
     * Reports where the pointer is, in logical pixels from the top left corner. It counts as no
     * movement.
     */
    default void mouseAt(double x, double y) {
        send(new InputEvent.PointerMoved(x, y));
    }

    /** Reports that the wheel turned, in notches away from the player. */
    default void scrolled(double notches) {
        send(new InputEvent.Scrolled(notches));
    }

    /** Reports that text was typed. It presses no keys. */
    default void type(String text) {
        send(new InputEvent.TextTyped(text));
    }

    /** Reports what an input method is composing, and the index of its caret. */
    default void compose(String text, int caret) {
        send(new InputEvent.TextComposed(text, caret));
    }

    private void change(Control control, int gamepad, boolean down) {
        send(
                down
                        ? new InputEvent.Pressed(control, gamepad)
                        : new InputEvent.Released(control, gamepad));
    }
}

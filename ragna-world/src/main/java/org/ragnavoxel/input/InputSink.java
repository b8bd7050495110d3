package org.ragnavoxel.input;

/**
 * Takes input events, from the window or from a script that plays the game. Only the application's
 * thread may call it. Games do not implement this interface.
 */
public interface InputSink {
    /** Reports that a key went down or up. */
    void key(Key key, boolean down);

    /** Reports that a mouse button went down or up. */
    void mouseButton(MouseButton button, boolean down);

    /** Reports that a key went down and up again. */
    default void tap(Key key) {
        key(key, true);
        key(key, false);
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
    void mouseMoved(double dx, double dy);

    /**
     * Reports where the pointer is, in logical pixels from the top left corner. It counts as no
     * movement.
     */
    void mouseAt(double x, double y);

    /** Reports that the wheel turned, in notches away from the player. */
    void scrolled(double notches);
}

package org.ragnavoxel.input;

/** Takes input events, from the window or from a script that plays the game. */
public interface InputSink {
    /** Reports that a key went down or up. */
    void key(Key key, boolean down);

    /** Reports that a mouse button went down or up. */
    void mouseButton(MouseButton button, boolean down);

    /** Reports that the mouse moved, in pixels to the right and downwards. */
    void mouseMoved(double dx, double dy);

    /** Reports where the pointer is, in logical pixels from the top left corner. */
    void mouseAt(double x, double y);

    /** Reports that the wheel turned, in notches away from the player. */
    void scrolled(double notches);
}

package org.ragnavoxel.input;

/**
 * The keyboard and the mouse, as of the start of the frame. Only the application's thread may call
 * it, and systems that it is waiting for may read it. Games do not implement this interface.
 *
 * <p>Presses, releases, movement and scrolling are those since the previous frame. Within a fixed
 * step they are those since the previous fixed step instead, so fixed-step code sees each exactly
 * once, however many frames or steps pass.
 */
public interface Input {
    /** Returns whether a key is down. */
    boolean held(Key key);

    /** Returns whether a button is down. */
    boolean held(MouseButton button);

    /** Returns whether a key has just gone down, even if it is already up again. */
    boolean pressed(Key key);

    /** Returns whether a button has just gone down, even if it is already up again. */
    boolean pressed(MouseButton button);

    /** Returns whether a key has just gone up. */
    boolean released(Key key);

    /** Returns whether a button has just gone up. */
    boolean released(MouseButton button);

    /** Returns the pointer's X in the overlay's logical pixels. It stands still while captured. */
    double mouseX();

    /** Returns the pointer's Y in the overlay's logical pixels. It stands still while captured. */
    double mouseY();

    /** Returns how many pixels the mouse has moved to the right; logical ones unless captured. */
    double mouseDeltaX();

    /** Returns how many pixels the mouse has moved downwards. */
    double mouseDeltaY();

    /** Returns how many notches the wheel has turned away from the player. */
    double scroll();

    /** Returns whether the pointer is hidden and moves without limit. */
    boolean isMouseCaptured();

    /** Hides the pointer and lets it move without limit, or gives it back. */
    void setMouseCaptured(boolean captured);

    /**
     * Returns the sink that the window's events go to. Events sent there are seen in the next
     * frame.
     */
    InputSink sink();
}

package org.ragnavoxel.input;

import java.util.List;

/**
 * The keyboard, the mouse and the gamepads, as of the start of the frame. Only the application's
 * thread may call it, and systems that it is waiting for may read it. Games do not implement this
 * interface.
 *
 * <p>Presses, releases, movement and scrolling are those since the previous frame. Within a fixed
 * step they are those since the previous fixed step instead, so fixed-step code sees each exactly
 * once, however many frames or steps pass. What a {@linkplain #addFilter filter} consumes, as a
 * menu does, shows in none of them.
 */
public interface Input {
    /** Returns whether a key is down. */
    boolean held(Key key);

    /** Returns whether a button is down. */
    boolean held(MouseButton button);

    /** Returns whether a button is down on any gamepad. */
    boolean held(GamepadButton button);

    /** Returns whether a key has just gone down, even if it is already up again. */
    boolean pressed(Key key);

    /** Returns whether a button has just gone down, even if it is already up again. */
    boolean pressed(MouseButton button);

    /** Returns whether a button has just gone down on any gamepad. */
    boolean pressed(GamepadButton button);

    /** Returns whether a key has just gone up. */
    boolean released(Key key);

    /** Returns whether a button has just gone up. */
    boolean released(MouseButton button);

    /** Returns whether a button has just gone up on any gamepad. */
    boolean released(GamepadButton button);

    /**
     * Returns how far a control is pushed: 0 or 1 for a key or a button, from 0 to 1 past the dead
     * zone for a stick or a trigger, and pixels or notches for a {@link MouseMotion}.
     */
    double value(Control control);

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

    /** Returns the gamepads that are plugged in, by their numbers. */
    List<Gamepad> gamepads();

    /** Returns the game's named actions, and what they are bound to. */
    InputMap map();

    /** Returns the frame's events in the order in which they happened. The next frame reuses it. */
    List<InputEvent> events();

    /** Returns the text that has just been typed, in order and under the player's layout. */
    String typedText();

    /** Returns what the player is composing in an input method (IME), or else an empty text. */
    String composition();

    /**
     * Lets the input method work, and puts its window beside a caret, given in logical pixels. Call
     * it again when the caret moves.
     */
    void startTextInput(double x, double y, double width, double height);

    /** Drops what is being composed, and switches the input method off so that it takes no keys. */
    void stopTextInput();

    /** Returns the text on the clipboard, or else an empty one. Off screen it is the game's own. */
    String clipboard();

    /** Puts a text on the clipboard. */
    void setClipboard(String text);

    /**
     * Returns what to call a control for this player: {@link Key#W} is "Z" on a French keyboard,
     * and {@link GamepadButton#SOUTH} is "Cross" on a PlayStation's gamepad. Words are in English.
     */
    String nameOf(Control control);

    /** Has a filter see each event before the game, and before the filters added earlier. */
    void addFilter(InputFilter filter);

    /** Removes a filter, if it is there. */
    void removeFilter(InputFilter filter);

    /** Returns whether a control is down on its device, even if a filter consumed the press. */
    boolean heldUnfiltered(Control control);

    /**
     * Makes the game see all that is held go up, as it should when a menu opens over it: at once if
     * a filter calls it, and else in the next frame.
     */
    void releaseAll();

    /**
     * Records the events and the length of each frame, from the next one on. What is held then is
     * pressed anew, so that a replay starts in the same way.
     *
     * @throws IllegalStateException if a recording is being made
     */
    void startRecording();

    /**
     * Ends the recording, and returns it.
     *
     * @throws IllegalStateException if none is being made
     */
    InputRecording stopRecording();

    /**
     * Plays a recording from the next frame on, with the bindings that it was made with. Until it
     * ends, other events are dropped, and a frame that the application times has its recorded
     * length.
     */
    void replay(InputRecording recording);

    /** Returns whether a replay has frames left. */
    boolean isReplaying();

    /**
     * Returns the sink that the window's events go to. Events sent there are seen in the next
     * frame.
     */
    InputSink sink();
}

package org.ragnavoxel.input.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.Control;

/** What input asks of a window. The defaults suit one that is off screen. Main thread only. */
public interface InputPlatform {
    /** Hides the pointer and lets it move without limit, or gives it back. */
    void setMouseCaptured(boolean captured);

    /** Returns what the player's layout or gamepad calls a control, or null for its usual name. */
    default @Nullable String nameOf(Control control) {
        return null;
    }

    /** Returns the system's clipboard, or null if there is none. */
    default @Nullable String clipboard() {
        return null;
    }

    default void setClipboard(String text) {}

    /** Lets the input method work, at a caret in logical pixels. */
    default void startTextInput(double x, double y, double width, double height) {}

    default void stopTextInput() {}

    default void rumble(int gamepad, double low, double high, double seconds) {}
}

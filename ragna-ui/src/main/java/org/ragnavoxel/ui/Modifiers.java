package org.ragnavoxel.ui;

import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.Key;

/** The modifier keys that are down, on either side of the keyboard. */
record Modifiers(boolean shift, boolean control, boolean alt, boolean command) {
    static final Modifiers NONE = new Modifiers(false, false, false, false);

    static Modifiers of(Input input) {
        return new Modifiers(
                input.heldUnfiltered(Key.LEFT_SHIFT) || input.heldUnfiltered(Key.RIGHT_SHIFT),
                input.heldUnfiltered(Key.LEFT_CONTROL) || input.heldUnfiltered(Key.RIGHT_CONTROL),
                input.heldUnfiltered(Key.LEFT_ALT) || input.heldUnfiltered(Key.RIGHT_ALT),
                input.heldUnfiltered(Key.LEFT_SUPER) || input.heldUnfiltered(Key.RIGHT_SUPER));
    }

    /**
     * Returns whether a letter is a shortcut. Windows sends AltGr, which types, as Ctrl and Alt.
     */
    boolean isShortcut() {
        return (control || command) && !alt;
    }
}

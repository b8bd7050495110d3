package org.ragnavoxel.ui;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.Key;

/** What a key or a gamepad's button asks of the focused widget, and then of those around it. */
enum Command {
    UP,
    DOWN,
    LEFT,
    RIGHT,
    NEXT,
    PREVIOUS,
    PAGE_UP,
    PAGE_DOWN,
    FIRST,
    LAST,
    SCROLL_UP,
    SCROLL_DOWN,
    NEXT_TAB,
    PREVIOUS_TAB,
    ACCEPT,
    BACK;

    /** Returns whether holding its button does it again and again. */
    boolean repeats() {
        return this != ACCEPT && this != BACK;
    }

    static @Nullable Command of(Control control, Modifiers held) {
        return switch (control) {
            case Key.UP, GamepadButton.DPAD_UP, GamepadButton.LEFT_STICK_UP -> UP;
            case Key.DOWN, GamepadButton.DPAD_DOWN, GamepadButton.LEFT_STICK_DOWN -> DOWN;
            case Key.LEFT, GamepadButton.DPAD_LEFT, GamepadButton.LEFT_STICK_LEFT -> LEFT;
            case Key.RIGHT, GamepadButton.DPAD_RIGHT, GamepadButton.LEFT_STICK_RIGHT -> RIGHT;
            case Key.TAB -> {
                if (held.control()) {
                    yield held.shift() ? PREVIOUS_TAB : NEXT_TAB;
                }
                yield held.shift() ? PREVIOUS : NEXT;
            }
            case Key.PAGE_UP, GamepadButton.LEFT_TRIGGER -> PAGE_UP;
            case Key.PAGE_DOWN, GamepadButton.RIGHT_TRIGGER -> PAGE_DOWN;
            case Key.HOME -> FIRST;
            case Key.END -> LAST;
            case GamepadButton.RIGHT_STICK_UP -> SCROLL_UP;
            case GamepadButton.RIGHT_STICK_DOWN -> SCROLL_DOWN;
            case GamepadButton.LEFT_SHOULDER -> PREVIOUS_TAB;
            case GamepadButton.RIGHT_SHOULDER -> NEXT_TAB;
            case Key.ENTER, Key.KP_ENTER, Key.SPACE, GamepadButton.SOUTH -> ACCEPT;
            case Key.ESCAPE, GamepadButton.EAST -> BACK;
            default -> null;
        };
    }
}

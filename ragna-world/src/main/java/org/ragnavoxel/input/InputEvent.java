package org.ragnavoxel.input;

import java.util.Objects;

/**
 * One thing that a player did. Later releases may add kinds, so give a {@code switch} a default.
 */
public sealed interface InputEvent {
    /**
     * A key or a button went down.
     *
     * @param gamepad the number of the gamepad, or 0 for the keyboard and the mouse
     */
    record Pressed(Control control, int gamepad) implements InputEvent {
        /** Checks the values. */
        public Pressed {
            requireButton(control, gamepad);
        }
    }

    /**
     * A key or a button went up.
     *
     * @param gamepad the number of the gamepad, or 0 for the keyboard and the mouse
     */
    record Released(Control control, int gamepad) implements InputEvent {
        /** Checks the values. */
        public Released {
            requireButton(control, gamepad);
        }
    }

    /** A key that is held repeats, at the rate that the player has set. */
    record KeyRepeated(Key key) implements InputEvent {
        /** Checks the values. */
        public KeyRepeated {
            Objects.requireNonNull(key, "key");
        }
    }

    /** The pointer is at a place, in logical pixels from the top left corner. */
    record PointerMoved(double x, double y) implements InputEvent {
        /** Checks the values. */
        public PointerMoved {
            requireFinite("A mouse position", x, y);
        }
    }

    /** The mouse moved, in pixels to the right and downwards. */
    record MouseMoved(double dx, double dy) implements InputEvent {
        /** Checks the values. */
        public MouseMoved {
            requireFinite("A mouse movement", dx, dy);
        }
    }

    /** The wheel turned, in notches away from the player. */
    record Scrolled(double notches) implements InputEvent {
        /** Checks the values. */
        public Scrolled {
            if (!Double.isFinite(notches)) {
                throw new IllegalArgumentException(
                        "A turn of the wheel must be finite, not " + notches);
            }
        }
    }

    /** Text was typed, or an input method finished some. */
    record TextTyped(String text) implements InputEvent {
        /** Checks the values. */
        public TextTyped {
            Objects.requireNonNull(text, "text");
        }
    }

    /**
     * An input method changed the text that it is composing (the pre-edit). An empty one ends it.
     *
     * @param caret an index into the text
     */
    record TextComposed(String text, int caret) implements InputEvent {
        /** Checks the values. */
        public TextComposed {
            Objects.checkIndex(caret, text.length() + 1);
        }
    }

    /** A stick or a trigger is at a position, to which no dead zone has been applied. */
    record AxisMoved(int gamepad, GamepadAxis axis, double value) implements InputEvent {
        /** Checks the values. */
        public AxisMoved {
            requireGamepad(gamepad);
            int least =
                    switch (axis) {
                        case LEFT_TRIGGER, RIGHT_TRIGGER -> 0;
                        default -> -1;
                    };
            if (!(value >= least && value <= 1)) {
                throw new IllegalArgumentException(
                        "%s must be from %s to 1, not %s".formatted(axis, least, value));
            }
        }
    }

    /** A gamepad was plugged in, or was there at the start. */
    record GamepadConnected(int gamepad, String name) implements InputEvent {
        /** Checks the values. */
        public GamepadConnected {
            requireGamepad(gamepad);
            Objects.requireNonNull(name, "name");
        }
    }

    /** A gamepad was unplugged. The releases of all that it held come first. */
    record GamepadDisconnected(int gamepad) implements InputEvent {
        /** Checks the values. */
        public GamepadDisconnected {
            requireGamepad(gamepad);
        }
    }

    private static void requireButton(Control control, int gamepad) {
        requireGamepad(gamepad);
        if (Objects.requireNonNull(control, "control") instanceof MouseMotion) {
            throw new IllegalArgumentException(control + " is no button; send the motion itself");
        }
        if (gamepad != 0 && !(control instanceof GamepadButton)) {
            throw new IllegalArgumentException(control + " is on no gamepad, so its number is 0");
        }
    }

    private static void requireGamepad(int gamepad) {
        if (gamepad < 0 || gamepad >= Gamepad.MAX_COUNT) {
            throw new IllegalArgumentException(
                    "A gamepad's number must be from 0 to 15, not " + gamepad);
        }
    }

    private static void requireFinite(String what, double x, double y) {
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            throw new IllegalArgumentException(
                    "%s must be finite, not (%s, %s)".formatted(what, x, y));
        }
    }
}

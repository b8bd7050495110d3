package org.ragnavoxel.input.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.GamepadAxis;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.input.MouseMotion;

/** The numbers and names of controls, and which of them an axis moves. */
@SuppressWarnings("EnumOrdinal") // Codes are never saved.
final class Controls {
    /** In the order of their codes. */
    static final List<Control> ALL =
            Stream.<Control[]>of(
                            Key.values(),
                            MouseButton.values(),
                            MouseMotion.values(),
                            GamepadButton.values())
                    .flatMap(Arrays::stream)
                    .toList();

    static final List<GamepadAxis> AXES = List.of(GamepadAxis.values());

    private static final int BUTTONS = Key.values().length;
    private static final int MOTIONS = BUTTONS + MouseButton.values().length;
    private static final int GAMEPAD = MOTIONS + MouseMotion.values().length;

    private Controls() {}

    static int code(Control control) {
        return switch (control) {
            case Key key -> key.ordinal();
            case MouseButton button -> BUTTONS + button.ordinal();
            case MouseMotion motion -> MOTIONS + motion.ordinal();
            case GamepadButton button -> GAMEPAD + button.ordinal();
        };
    }

    static int code(GamepadAxis axis) {
        return axis.ordinal();
    }

    /** Returns what a file of bindings calls it. */
    static String id(Control control) {
        return switch (control) {
            case Key key -> key.name();
            case GamepadButton button -> "GAMEPAD_" + button.name();
            default -> "MOUSE_" + control;
        };
    }

    static @Nullable Control ofId(String id) {
        return ALL.stream().filter(each -> id(each).equalsIgnoreCase(id)).findAny().orElse(null);
    }

    /** Returns its name on a US keyboard or an Xbox gamepad. */
    static String usualName(Control control) {
        if (control instanceof MouseButton) {
            return words(control + "_MOUSE_BUTTON");
        }
        String name = control.toString();
        return switch (name) {
            case "SOUTH" -> "Button A";
            case "EAST" -> "Button B";
            case "WEST" -> "Button X";
            case "NORTH" -> "Button Y";
            case "MINUS" -> "-";
            case "EQUAL" -> "=";
            case "LEFT_BRACKET" -> "[";
            case "RIGHT_BRACKET" -> "]";
            case "BACKSLASH" -> "\\";
            case "SEMICOLON" -> ";";
            case "APOSTROPHE" -> "'";
            case "GRAVE_ACCENT" -> "`";
            case "COMMA" -> ",";
            case "PERIOD" -> ".";
            case "SLASH" -> "/";
            case "ISO_EXTRA" -> "<";
            default ->
                    words(
                            name.replace("DIGIT_", "")
                                    .replace("KP_", "KEYPAD_")
                                    .replace("DPAD_", "D-PAD_")
                                    .replace("MOVE_", "MOUSE_"));
        };
    }

    /** Returns the axis that moves a control, or null for a plain button. */
    static @Nullable GamepadAxis axisOf(Control control) {
        if (control instanceof GamepadButton) {
            for (int i = 0; i < AXES.size(); i++) {
                if (control == positive(AXES.get(i)) || control == negative(AXES.get(i))) {
                    return AXES.get(i);
                }
            }
        }
        return null;
    }

    static GamepadButton positive(GamepadAxis axis) {
        return switch (axis) {
            case LEFT_X -> GamepadButton.LEFT_STICK_RIGHT;
            case LEFT_Y -> GamepadButton.LEFT_STICK_UP;
            case RIGHT_X -> GamepadButton.RIGHT_STICK_RIGHT;
            case RIGHT_Y -> GamepadButton.RIGHT_STICK_UP;
            case LEFT_TRIGGER -> GamepadButton.LEFT_TRIGGER;
            case RIGHT_TRIGGER -> GamepadButton.RIGHT_TRIGGER;
        };
    }

    static @Nullable GamepadButton negative(GamepadAxis axis) {
        return switch (axis) {
            case LEFT_X -> GamepadButton.LEFT_STICK_LEFT;
            case LEFT_Y -> GamepadButton.LEFT_STICK_DOWN;
            case RIGHT_X -> GamepadButton.RIGHT_STICK_LEFT;
            case RIGHT_Y -> GamepadButton.RIGHT_STICK_DOWN;
            case LEFT_TRIGGER, RIGHT_TRIGGER -> null;
        };
    }

    /** Returns the other axis of a stick, or null for a trigger. */
    static @Nullable GamepadAxis across(GamepadAxis axis) {
        return negative(axis) == null ? null : AXES.get(axis.ordinal() ^ 1);
    }

    private static String words(String constant) {
        return Arrays.stream(constant.split("_"))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(" "));
    }
}

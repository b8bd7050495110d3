package org.ragnavoxel.vulkan.internal.window;

import static org.lwjgl.glfw.GLFW.*;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;

/** Translates GLFW's codes; null stands for one that the engine has no name for. */
final class KeyCodes {
    private KeyCodes() {}

    static @Nullable Key key(int code) {
        if (code >= GLFW_KEY_A && code <= GLFW_KEY_Z) {
            return Key.valueOf(Character.toString('A' + code - GLFW_KEY_A));
        }
        if (code >= GLFW_KEY_0 && code <= GLFW_KEY_9) {
            return Key.valueOf("DIGIT_" + (code - GLFW_KEY_0));
        }
        if (code >= GLFW_KEY_F1 && code <= GLFW_KEY_F12) {
            return Key.valueOf("F" + (1 + code - GLFW_KEY_F1));
        }
        if (code >= GLFW_KEY_KP_0 && code <= GLFW_KEY_KP_9) {
            return Key.valueOf("KP_" + (code - GLFW_KEY_KP_0));
        }
        return switch (code) {
            case GLFW_KEY_SPACE -> Key.SPACE;
            case GLFW_KEY_ENTER -> Key.ENTER;
            case GLFW_KEY_ESCAPE -> Key.ESCAPE;
            case GLFW_KEY_TAB -> Key.TAB;
            case GLFW_KEY_BACKSPACE -> Key.BACKSPACE;
            case GLFW_KEY_INSERT -> Key.INSERT;
            case GLFW_KEY_DELETE -> Key.DELETE;
            case GLFW_KEY_HOME -> Key.HOME;
            case GLFW_KEY_END -> Key.END;
            case GLFW_KEY_PAGE_UP -> Key.PAGE_UP;
            case GLFW_KEY_PAGE_DOWN -> Key.PAGE_DOWN;
            case GLFW_KEY_LEFT -> Key.LEFT;
            case GLFW_KEY_RIGHT -> Key.RIGHT;
            case GLFW_KEY_UP -> Key.UP;
            case GLFW_KEY_DOWN -> Key.DOWN;
            case GLFW_KEY_LEFT_SHIFT -> Key.LEFT_SHIFT;
            case GLFW_KEY_RIGHT_SHIFT -> Key.RIGHT_SHIFT;
            case GLFW_KEY_LEFT_CONTROL -> Key.LEFT_CONTROL;
            case GLFW_KEY_RIGHT_CONTROL -> Key.RIGHT_CONTROL;
            case GLFW_KEY_LEFT_ALT -> Key.LEFT_ALT;
            case GLFW_KEY_RIGHT_ALT -> Key.RIGHT_ALT;
            case GLFW_KEY_LEFT_SUPER -> Key.LEFT_SUPER;
            case GLFW_KEY_RIGHT_SUPER -> Key.RIGHT_SUPER;
            case GLFW_KEY_CAPS_LOCK -> Key.CAPS_LOCK;
            case GLFW_KEY_PRINT_SCREEN -> Key.PRINT_SCREEN;
            case GLFW_KEY_PAUSE -> Key.PAUSE;
            case GLFW_KEY_MINUS -> Key.MINUS;
            case GLFW_KEY_EQUAL -> Key.EQUAL;
            case GLFW_KEY_LEFT_BRACKET -> Key.LEFT_BRACKET;
            case GLFW_KEY_RIGHT_BRACKET -> Key.RIGHT_BRACKET;
            case GLFW_KEY_BACKSLASH -> Key.BACKSLASH;
            case GLFW_KEY_SEMICOLON -> Key.SEMICOLON;
            case GLFW_KEY_APOSTROPHE -> Key.APOSTROPHE;
            case GLFW_KEY_GRAVE_ACCENT -> Key.GRAVE_ACCENT;
            case GLFW_KEY_COMMA -> Key.COMMA;
            case GLFW_KEY_PERIOD -> Key.PERIOD;
            case GLFW_KEY_SLASH -> Key.SLASH;
            case GLFW_KEY_KP_DECIMAL -> Key.KP_DECIMAL;
            case GLFW_KEY_KP_DIVIDE -> Key.KP_DIVIDE;
            case GLFW_KEY_KP_MULTIPLY -> Key.KP_MULTIPLY;
            case GLFW_KEY_KP_SUBTRACT -> Key.KP_SUBTRACT;
            case GLFW_KEY_KP_ADD -> Key.KP_ADD;
            case GLFW_KEY_KP_ENTER -> Key.KP_ENTER;
            case GLFW_KEY_NUM_LOCK -> Key.NUM_LOCK;
            case GLFW_KEY_SCROLL_LOCK -> Key.SCROLL_LOCK;
            case GLFW_KEY_MENU -> Key.MENU;
            // Which of the two it is depends on the platform.
            case GLFW_KEY_WORLD_1, GLFW_KEY_WORLD_2 -> Key.ISO_EXTRA;
            default -> null;
        };
    }

    static @Nullable MouseButton button(int code) {
        return switch (code) {
            case GLFW_MOUSE_BUTTON_LEFT -> MouseButton.LEFT;
            case GLFW_MOUSE_BUTTON_RIGHT -> MouseButton.RIGHT;
            case GLFW_MOUSE_BUTTON_MIDDLE -> MouseButton.MIDDLE;
            case GLFW_MOUSE_BUTTON_4 -> MouseButton.BACK;
            case GLFW_MOUSE_BUTTON_5 -> MouseButton.FORWARD;
            default -> null;
        };
    }
}

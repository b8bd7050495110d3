package org.ragnavoxel.vulkan.internal.window;

import static org.lwjgl.glfw.GLFW.*;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;
import org.ragnavoxel.input.InputEvent;
import org.ragnavoxel.input.Key;

/** A window's keys, typed text and input method. */
final class Keyboard {
    private final long window;
    private final Consumer<InputEvent> events;

    /** Whether the player had the input method on when text input last stopped. */
    private boolean resumeIme;

    Keyboard(long window, Consumer<InputEvent> events) {
        this.window = window;
        this.events = events;
        // GLFW itself reports every held key and button as released when the focus goes.
        glfwSetKeyCallback(window, (_, code, _, action, _) -> onKey(code, action));
        glfwSetCharCallback(window, (_, codePoint) -> onCharacter(codePoint));
        glfwSetPreeditCallback(
                window,
                (_, length, text, _, _, _, caret) -> events.accept(composed(text, length, caret)));
    }

    /** Returns the character that the player's layout has on a key, or null if it has none. */
    static @Nullable String nameOf(Key key) {
        // The keypad's characters would not tell it from the other keys.
        for (int code = GLFW_KEY_APOSTROPHE; code <= GLFW_KEY_WORLD_2; code++) {
            String name = KeyCodes.key(code) == key ? glfwGetKeyName(code, 0) : null;
            if (name != null && !name.isBlank()) {
                // One character stays one, which String.toUpperCase does not promise.
                return Character.toString(Character.toUpperCase(name.codePointAt(0)));
            }
        }
        return null;
    }

    static void setClipboard(long window, String text) {
        // LWJGL would put the text on its stack, which holds 64 KiB.
        ByteBuffer bytes = MemoryUtil.memUTF8(text);
        try {
            glfwSetClipboardString(window, bytes);
        } finally {
            MemoryUtil.memFree(bytes);
        }
    }

    /** GLFW gives code points, and counts the caret in them. */
    static InputEvent composed(long codePoints, int length, int caret) {
        var text = new StringBuilder();
        int index = 0;
        for (int i = 0; i < length; i++) {
            int codePoint = MemoryUtil.memGetInt(codePoints + (long) Integer.BYTES * i);
            if (Character.isValidCodePoint(codePoint)) {
                text.appendCodePoint(codePoint);
            }
            index = i < caret ? text.length() : index;
        }
        return new InputEvent.TextComposed(text.toString(), index);
    }

    void startTextInput(int x, int y, int width, int height) {
        if (resumeIme) {
            resumeIme = false;
            glfwSetInputMode(window, GLFW_IME, GLFW_TRUE);
        }
        glfwSetPreeditCursorRectangle(window, x, y, width, height);
    }

    void stopTextInput() {
        glfwResetPreeditText(window);
        if (glfwGetInputMode(window, GLFW_IME) == GLFW_TRUE) {
            resumeIme = true;
            glfwSetInputMode(window, GLFW_IME, GLFW_FALSE);
        }
    }

    private void onKey(int code, int action) {
        Key key = KeyCodes.key(code);
        if (key != null) {
            events.accept(
                    switch (action) {
                        case GLFW_PRESS -> new InputEvent.Pressed(key, 0);
                        case GLFW_RELEASE -> new InputEvent.Released(key, 0);
                        default -> new InputEvent.KeyRepeated(key);
                    });
        }
    }

    private void onCharacter(int codePoint) {
        if (Character.isValidCodePoint(codePoint)) {
            events.accept(new InputEvent.TextTyped(Character.toString(codePoint)));
        }
    }
}

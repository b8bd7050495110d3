package org.ragnavoxel.vulkan.internal.window;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_LAST;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_UNKNOWN;
import static org.lwjgl.glfw.GLFW.GLFW_MOUSE_BUTTON_LAST;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;

class KeyCodesTest {
    @Test
    void everyKeyAndButtonHasOneCode() {
        List<Key> keys =
                IntStream.rangeClosed(GLFW_KEY_UNKNOWN, GLFW_KEY_LAST)
                        .mapToObj(KeyCodes::key)
                        .filter(Objects::nonNull)
                        .sorted()
                        .toList();
        // GLFW has two codes for that key, of which each platform uses one.
        assertEquals(
                Stream.concat(Stream.of(Key.values()), Stream.of(Key.ISO_EXTRA)).sorted().toList(),
                keys);
        List<MouseButton> buttons =
                IntStream.rangeClosed(0, GLFW_MOUSE_BUTTON_LAST)
                        .mapToObj(KeyCodes::button)
                        .filter(Objects::nonNull)
                        .toList();
        assertEquals(List.of(MouseButton.values()), buttons);
    }
}

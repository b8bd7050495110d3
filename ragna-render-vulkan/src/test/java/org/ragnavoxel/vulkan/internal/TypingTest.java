package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.internal.InputState;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.internal.BackendProvider;
import org.ragnavoxel.vulkan.internal.device.Scope;
import org.ragnavoxel.vulkan.internal.window.GlfwWindow;
import org.ragnavoxel.work.ThreadGuard;

/** A real window under Xvfb, with a French keyboard. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Needs Xvfb")
class TypingTest {
    /** Answers "names" and "copy", and any other line with the text up to the next Enter. */
    static final class Game {
        public static void main(String[] arguments) {
            try (var scope = new Scope()) {
                GlfwWindow.connect(scope);
                var window =
                        new GlfwWindow(
                                scope,
                                new BackendProvider.Request(
                                        "Typing",
                                        100,
                                        60,
                                        false,
                                        true,
                                        false,
                                        Quality.LOW,
                                        false,
                                        Long.MAX_VALUE));
                window.show(100, 60);
                var input = new InputState(window, new ThreadGuard());
                for (String line; (line = IO.readln()) != null; ) {
                    IO.println(Conversation.PREFIX + answer(line, window, input));
                }
            }
        }

        private static Object answer(String line, GlfwWindow window, InputState input) {
            if (line.equals("names")) {
                return List.of(Key.W, Key.Q, Key.SEMICOLON, Key.ISO_EXTRA, Key.SPACE, Key.KP_1)
                        .stream()
                        .map(input::nameOf)
                        .toList();
            }
            if (line.equals("copy")) {
                String text = "é日😀".repeat(20_000);
                input.setClipboard(text);
                return text.equals(window.clipboard());
            }
            input.startTextInput(5, 5, 1, 16);
            var text = new StringBuilder();
            while (!input.pressed(Key.ENTER)) {
                window.pollEvents(input);
                input.beginFrame();
                text.append(input.typedText());
            }
            input.stopTextInput();
            return text.toString().replace("é", "(e acute)");
        }
    }

    @Test
    void textNamesAndTheClipboardFollowThePlayersLayout(@TempDir Path folder) throws Exception {
        try (var screen = new XScreen(folder)) {
            Programs.run(new ProcessBuilder("setxkbmap", "-display", screen.display, "fr"));
            ProcessBuilder java = Programs.java(Game.class, List.of());
            java.environment().put("DISPLAY", screen.display);
            try (var game = new Conversation(java)) {
                assertEquals("[Z, A, M, <, Space, Keypad 1]", game.ask("names"));
                assertEquals("true", game.ask("copy"));
                screen.xdotool("search --name Typing windowfocus --sync");
                screen.xdotool("key t o o l eacute Return");
                assertEquals("tool(e acute)", game.ask("text"));
            }
        }
    }
}

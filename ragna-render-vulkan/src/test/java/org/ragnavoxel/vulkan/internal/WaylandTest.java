package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.lwjgl.glfw.GLFW;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.render.internal.BackendProvider;

/** A window under a headless Weston, which sends a minimised window no frame callbacks. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Needs Weston")
class WaylandTest {
    private static final String SOCKET = "ragnavoxel-test";

    /** Obeys "minimise", and runs a frame for any line. */
    static final class Game {
        public static void main(String[] arguments) {
            var request =
                    new BackendProvider.Request(
                            "Test", 100, 60, false, true, true, Quality.LOW, false, Long.MAX_VALUE);
            RenderStats stats;
            try (var renderer = VulkanBackend.open(request, Tuning.DEFAULT)) {
                renderer.configure(Stage.plain());
                stats = renderer.stats();
                var input =
                        (InputSink)
                                Proxy.newProxyInstance(
                                        Game.class.getClassLoader(),
                                        new Class<?>[] {InputSink.class},
                                        (_, _, _) -> null);
                for (String line; (line = IO.readln()) != null; ) {
                    if (line.equals("minimise")) {
                        GLFW.glfwIconifyWindow(renderer.desktop().handle());
                    }
                    renderer.window().pollEvents(input);
                    renderer.drawFrame(new Camera());
                    IO.println(Conversation.PREFIX + renderer.width());
                }
            }
            IO.println("validation messages: " + stats.validationMessages());
        }
    }

    @Test
    void aMinimisedGameGoesOnAndStopsDrawing(@TempDir Path folder) throws Exception {
        var compositor =
                new ProcessBuilder(
                        "weston",
                        "--backend=headless-backend.so",
                        "--use-pixman",
                        "--no-config",
                        "--idle-time=0",
                        "--socket=" + SOCKET);
        compositor.environment().put("XDG_RUNTIME_DIR", folder.toString());
        Process weston = compositor.redirectErrorStream(true).start();
        try {
            BufferedReader log = weston.inputReader(StandardCharsets.UTF_8);
            assertTrue(
                    log.lines().anyMatch(line -> line.contains("launching")),
                    "Weston did not start");
            ProcessBuilder java = Programs.java(Game.class, List.of());
            java.environment().put("XDG_RUNTIME_DIR", folder.toString());
            java.environment().put("WAYLAND_DISPLAY", SOCKET);
            try (var game = new Conversation(java)) {
                for (int shown = 0; shown < 30; ) {
                    shown += game.ask("").equals("100") ? 1 : 0;
                }
                game.ask("minimise");
                for (int hidden = 0, frame = 0; hidden < 10; frame++) {
                    assertTrue(frame < 500, "The window was never seen to be hidden");
                    hidden = game.ask("").equals("0") ? hidden + 1 : 0;
                }
                game.assertEndsCleanly();
            }
        } finally {
            weston.destroy();
            weston.onExit().join();
        }
    }
}

package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.vulkan.internal.MadeUpDevice.MIB;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.core.internal.os.UserFolders;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RenderStats;
import org.ragnavoxel.render.Renderer;
import org.ragnavoxel.scene.VoxelScene;

/** A window under Xvfb on a made-up card, whose every frame takes 200 ms. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Needs Xvfb")
class FirstStartTest {
    private static final String TITLE = "Ragnavoxel-first-start";

    /**
     * Starts a game for each line "start OPTION", and runs one for "frames N". It prints what is
     * drawn, and the most memory that was ever in use.
     */
    static final class Games {
        private Application game;
        private RenderStats stats;
        private long peakBytes;

        public static void main(String[] arguments) {
            var games = new Games();
            int messages = 0;
            try (var device =
                    MadeUpDevice.card(8192 * MIB).withoutPixels().withFrameMs(() -> 200)) {
                System.setProperty(UserFolders.CACHE_PROPERTY, arguments[0]);
                for (String line; (line = IO.readln()) != null; ) {
                    String[] words = line.split(" ", -1);
                    if (words[0].equals("start")) {
                        messages += games.stop();
                        games.start(words[1]);
                    } else {
                        games.run(Integer.parseInt(words[1]));
                    }
                    Renderer renderer = games.game.renderer();
                    long peak = Math.max(games.peakBytes, device.peakBytes()) / MIB;
                    IO.println(
                            Conversation.PREFIX
                                    + "%s %s %s %s"
                                            .formatted(
                                                    renderer.width(),
                                                    renderer.quality(),
                                                    renderer.renderScale(),
                                                    peak));
                }
                IO.println("validation messages: " + (messages + games.stop()));
            }
        }

        private void start(String option) {
            var settings =
                    ApplicationSettings.builder().title(TITLE).size(1280, 720).validate(true);
            switch (option) {
                case "high" -> settings.quality(Quality.HIGH);
                case "fixed" -> settings.adaptive(false);
                case "headless" -> settings.headless(true);
                case "capped" -> settings.adaptive(false).gpuMemoryLimitBytes(1024 * MIB);
                default -> {}
            }
            game = new Application(settings.build()) {};
            game.start();
            stats = game.renderer().stats();
            game.renderer()
                    .configure(
                            option.equals("unscaled")
                                    ? Stage.plain().withRenderScale(1)
                                    : Stage.plain());
            game.camera().setPosition(8, 3, 15);
            var scene = new VoxelScene(Meshes.PALETTE, 1, 1, 1);
            scene.fillBox(new Vector3i(), new Vector3i(1024, 64, 1024), Meshes.GREY);
            game.show(scene);
            game.awaitSettled();
        }

        private void run(int frames) {
            for (int frame = 0; frame < frames; frame++) {
                game.frame(1.0 / 60);
                peakBytes = Math.max(peakBytes, stats.memoryBytes());
            }
        }

        private int stop() {
            if (game == null) {
                return 0;
            }
            game.close();
            game = null;
            return stats.validationMessages();
        }
    }

    @TempDir Path folder;

    @Test
    void aSlowDeviceIsMeasuredOnceAndExplicitChoicesWin() throws Exception {
        try (var screen = new XScreen(folder);
                var games = games(screen)) {
            assertDraws("MEDIUM 1.0", games.ask("start auto"));
            awaitDrawing("LOW 0.5", games);
            assertDraws("LOW 0.5", games.ask("start auto"));
            assertDraws("LOW 1.0", games.ask("start unscaled"));
            assertDraws("LOW 1.0", games.ask("frames 20"));
            assertDraws("HIGH 1.0", games.ask("start high"));
            assertDraws("HIGH 0.5", games.ask("frames 20"));
            for (String reproducible : List.of("fixed", "headless")) {
                games.ask("start " + reproducible);
                assertDraws("MEDIUM 1.0", games.ask("frames 20"));
            }
            games.assertEndsCleanly();
        }
    }

    @Test
    void aWindowThatGrowsTo4kStaysWithinACap() throws Exception {
        try (var screen = new XScreen(folder);
                var games = games(screen)) {
            games.ask("start capped");
            games.ask("frames 1");
            String[] state = {};
            for (String size : List.of("3000 1800", "3840 2160")) {
                screen.xdotool("search --name " + TITLE + " windowsize --sync " + size);
                do {
                    state = games.ask("frames 1").split(" ", -1);
                } while (!size.startsWith(state[0]));
            }
            assertTrue(Double.parseDouble(state[2]) < 1, state[2]);
            assertTrue(
                    Integer.parseInt(state[3]) > 512 && Integer.parseInt(state[3]) < 1024,
                    state[3] + " MiB");
            games.assertEndsCleanly();
        }
    }

    private Conversation games(XScreen screen) throws IOException {
        ProcessBuilder java = Programs.java(Games.class, List.of(), folder.toString());
        java.environment().put("DISPLAY", screen.display);
        return new Conversation(java);
    }

    /** Another quality comes only when its shaders have been compiled. */
    private static void awaitDrawing(String expected, Conversation games) throws IOException {
        String state = "";
        for (int frame = 0; frame < 5000 && !state.contains(expected); frame++) {
            state = games.ask("frames 1");
        }
        assertDraws(expected, state);
    }

    private static void assertDraws(String expected, String state) {
        assertEquals("1280 " + expected, state.substring(0, state.lastIndexOf(' ')));
    }
}

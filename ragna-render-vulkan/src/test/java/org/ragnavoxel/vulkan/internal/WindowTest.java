package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.render.Picture;

/** A real window under Xvfb, judged by what the X screen shows. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Needs Xvfb")
class WindowTest {
    private static final int MAX_FRAMES = 1000;
    private static final int FRONT = Meshes.MAGENTA;

    /** {@code picture} is the screen, or null if that is not yet the frame that the game drew. */
    private record State(int width, int height, boolean forwardHeld, Picture picture) {
        boolean shows(int wantedWidth, int wantedHeight) {
            return picture != null && width == wantedWidth && height == wantedHeight;
        }
    }

    private XScreen screen;
    private Conversation game;

    @BeforeEach
    void startScreen(@TempDir Path folder) throws IOException {
        screen = new XScreen(folder);
    }

    @AfterEach
    void stop() {
        if (game != null) {
            game.close();
        }
        screen.close();
    }

    @Test
    void keysAndTheMouseMoveThePicture() throws Exception {
        String window = startGame(true);
        Picture start = awaitPicture(200, 150);
        assertEquals(FRONT, Pixels.idOf(Pixels.centre(start)));
        assertEquals(edgeOfCube(150), Math.sqrt(Pixels.count(start, FRONT)), 1);

        screen.xdotool("windowfocus --sync " + window + " keydown w");
        await("W is held", State::forwardHeld);
        for (int i = 0; i < 15; i++) {
            frame();
        }
        screen.xdotool("keyup w");
        await("W is let go", state -> !state.forwardHeld());
        Picture nearer = awaitPicture(200, 150);
        assertTrue(Pixels.count(nearer, FRONT) > 2 * Pixels.count(start, FRONT));
        assertEquals(99.5, middleOfCube(nearer).x, 1);

        // To the right and down, so the cube goes left and up.
        screen.xdotool("mousemove_relative 1 1 mousemove_relative 130 90");
        Picture turned =
                await(
                                "the cube moves left",
                                s -> s.shows(200, 150) && middleOfCube(s.picture()).x < 75)
                        .picture();
        assertTrue(middleOfCube(turned).y < 60, middleOfCube(turned).toString());

        screen.xdotool("keydown w");
        await("W is held", State::forwardHeld);
        screen.xdotool("windowunmap --sync " + window);
        await("losing the focus lets go of W", state -> !state.forwardHeld());
        game.assertEndsCleanly();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itDrawsRightAtEachSizeAndAfterNone(boolean vsync) throws Exception {
        String window = startGame(vsync);
        Picture first = awaitPicture(200, 150);

        for (int[] size : new int[][] {{401, 240}, {90, 120}}) {
            screen.xdotool("windowsize %s %d %d".formatted(window, size[0], size[1]));
            Picture resized = awaitPicture(size[0], size[1]);
            assertEquals(edgeOfCube(size[1]), Math.sqrt(Pixels.count(resized, FRONT)), 1);
            assertEquals((size[0] - 1) / 2.0, middleOfCube(resized).x, 1);
        }

        // To minimise a window, a window manager unmaps it.
        screen.xdotool("windowunmap --sync " + window);
        await("a size of 0 x 0", state -> state.width() == 0 && state.height() == 0);
        assertEquals(0, frame().width());
        assertEquals(0, Pixels.count(screen.read(90, 120), FRONT));

        screen.xdotool("windowmap --sync " + window);
        assertEquals(FRONT, Pixels.idOf(Pixels.centre(awaitPicture(90, 120))));
        screen.xdotool("windowsize " + window + " 200 150");
        assertArrayEquals(Pixels.all(first), Pixels.all(awaitPicture(200, 150)));
        game.assertEndsCleanly();
    }

    /** Returns the id of the game's window, which it puts in the screen's corner. */
    private String startGame(boolean vsync) throws Exception {
        ProcessBuilder java = Programs.java(WindowGame.class, List.of(), String.valueOf(vsync));
        java.environment().put("DISPLAY", screen.display);
        game = new Conversation(java);
        frame();
        String window = screen.xdotool("search --name " + WindowGame.TITLE);
        screen.xdotool("windowmove " + window + " 0 0");
        return window;
    }

    private State frame() throws IOException {
        String[] words = game.ask("").split(" ", -1);
        int width = Integer.parseInt(words[0]);
        int height = Integer.parseInt(words[1]);
        Picture seen = width == 0 ? null : screen.read(width, height);
        boolean same =
                seen != null && Arrays.hashCode(Pixels.all(seen)) == Integer.parseInt(words[2]);
        return new State(width, height, Boolean.parseBoolean(words[3]), same ? seen : null);
    }

    private State await(String what, Predicate<State> condition) throws IOException {
        for (int i = 0; i < MAX_FRAMES; i++) {
            State state = frame();
            if (condition.test(state)) {
                return state;
            }
        }
        throw new AssertionError(
                "Waited in vain until " + what + ": " + frame() + "\n" + game.log());
    }

    private Picture awaitPicture(int width, int height) throws IOException {
        String what = "the screen shows a frame of " + width + " x " + height;
        return await(what, state -> state.shows(width, height)).picture();
    }

    /** In pixels, from where the game starts. */
    private static double edgeOfCube(int rows) {
        return rows / (2 * 3 * Math.tan(Math.toRadians(35)));
    }

    private static Vector3d middleOfCube(Picture picture) {
        Vector3d sum = new Vector3d();
        for (int y = 0; y < picture.height(); y++) {
            for (int x = 0; x < picture.width(); x++) {
                if (Pixels.idOf(picture.rgb(x, y)) == FRONT) {
                    sum.add(x, y, 1);
                }
            }
        }
        return sum.div(sum.z);
    }
}

package org.ragnavoxel.examples.game;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.ProgramRun;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.storage.WorldStore;

/** Digs and builds with the mouse, in one game that draws next to nothing. */
class DiggingTest {
    @TempDir static Path save;
    private static Game game;

    @BeforeAll
    static void start() {
        var options = new Options();
        options.parser().parseArgs("--headless", "--size=16x9", "--quality=low");
        game = new Game(options, WorldStore.open(save));
        game.start();
    }

    @AfterAll
    static void close() {
        game.close();
    }

    @Test
    void aLaterRunFindsEveryHoleOnBothSidesOfItsBorder() throws IOException {
        var printed = new ByteArrayOutputStream();
        var out = new PrintStream(printed, true, UTF_8);
        game.camera().setPosition(game.terrain().spawn());
        new Director(game, new Recorder(game, false)).play(new DigTour(game, out), 1, false);
        game.close();

        var refused =
                ProgramRun.of(Main::run, "--headless", "--size=16x9", "--seed=2", "--save=" + save);
        assertEquals(1, refused.status());
        assertEquals(
                List.of("The save " + save.toRealPath() + " was made with seed 1, not seed 2"),
                refused.err().lines().toList());

        start();
        assertTrue(new DigTour(game, out).begin());
        List<String> expected = new ArrayList<>(List.of("loaded 0"));
        IntStream.rangeClosed(1, DigTour.HOLES).forEach(hole -> expected.add("saved " + hole));
        expected.add("loaded " + DigTour.HOLES);
        assertEquals(expected, printed.toString(UTF_8).lines().toList());
    }

    @Test
    void theButtonsDigAndBuildButNotWhileCapturingTheMouseNorOverTheCamera() {
        game.camera().setPosition(game.terrain().spawn()).setRotation(0, -Math.PI / 2);
        game.awaitSettled();
        double ground = distanceAhead();

        game.input().sink().key(Key.ESCAPE, true);
        game.input().sink().key(Key.ESCAPE, false);
        game.step(0);
        assertFalse(game.input().mouseCaptured());
        assertEquals(ground, click(MouseButton.LEFT));

        assertEquals(ground + 1, click(MouseButton.LEFT), 0.03);
        assertEquals(ground, click(MouseButton.RIGHT), 0.06);
        double built = click(MouseButton.RIGHT);
        assertEquals(ground - 1, built, 0.09);
        assertEquals(built, click(MouseButton.RIGHT));
    }

    /** Returns how far away the ground is afterwards. */
    private static double click(MouseButton button) {
        game.input().sink().mouseButton(button, true);
        game.input().sink().mouseButton(button, false);
        game.step(0);
        game.awaitSettled();
        return distanceAhead();
    }

    private static double distanceAhead() {
        var ray = new Vector3d(game.camera().forward());
        return game.streamer().raycast(game.camera().position(), ray, 9).orElseThrow().distance();
    }
}

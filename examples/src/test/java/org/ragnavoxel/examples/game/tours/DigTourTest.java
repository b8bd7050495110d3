package org.ragnavoxel.examples.game.tours;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.ProgramRun;
import org.ragnavoxel.examples.game.Main;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.terrain.ReferenceWorld;

/** Digs with the mouse, in a game that draws next to nothing. */
class DigTourTest {
    @TempDir static Path save;
    private static Sandbox game;

    @BeforeAll
    static void start() {
        game = Glade.open(new ReferenceWorld(1), WorldStore.open(save));
    }

    @AfterAll
    static void close() {
        game.close();
    }

    @Test
    void aLaterRunFindsEveryHoleOnBothSidesOfItsBorder() throws IOException {
        var printed = new ByteArrayOutputStream();
        var out = new PrintStream(printed, true, UTF_8);
        new Director(game, new Recorder(game, false)).play(new DigTour(game, out), 1, false, 60);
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
}

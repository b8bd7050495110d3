package starter;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;

/** Plays the game with no window, through the same input as a player's. */
class StarterTest {
    @TempDir Path save;

    @Test
    void thePlayerWalksDigsAndComesBackToTheHole() {
        Vector3d feet;
        double toHole;
        try (Starter game = start()) {
            game.input().sink().key(Key.W, true);
            play(game, 60);
            game.input().sink().key(Key.W, false);
            play(game, 30);
            feet = game.player().feet();
            assertTrue(feet.z < -2, "The player walked forward, to " + feet);
            assertEquals(new Hills().heightAt(feet.x, feet.z), feet.y, 0.2);

            double toGround = lookAtTheGround(game);
            game.input().sink().click(MouseButton.LEFT);
            play(game, 2);
            toHole = lookAtTheGround(game);
            assertEquals(toGround + 0.5, toHole, 0.1);
        }

        try (Starter game = start()) {
            assertEquals(0, game.player().feet().distance(feet), 0.1);
            assertEquals(toHole, lookAtTheGround(game), 0.1);

            QuickSaves saves = game.world().resource(QuickSaves.class);
            saves.save("quick");
            game.input().sink().key(Key.S, true);
            play(game, 15);
            assertTrue(game.player().feet().distance(feet) > 0.3);
            game.input().sink().key(Key.S, false);
            saves.load("quick");
            play(game, 2);
            assertEquals(0, game.player().feet().distance(feet), 0.1);
        }
    }

    private Starter start() {
        var settings = ApplicationSettings.builder().headless(true).size(160, 90).build();
        var game = new Starter(settings, save);
        game.start();
        game.awaitSettled();
        return game;
    }

    /** Runs steps without drawing. Waiting for the workers makes each run the same. */
    private static void play(Starter game, int steps) {
        for (int i = 0; i < steps; i++) {
            game.step(1 / 60.0);
            game.awaitSettled();
        }
    }

    /** Returns the distance to what the camera then sees. */
    private static double lookAtTheGround(Starter game) {
        game.camera().setRotation(0, Math.toRadians(-35));
        return game.streamer()
                .raycast(game.camera().position(), game.camera().forward(), 20)
                .orElseThrow()
                .distance();
    }
}

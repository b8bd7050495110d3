package org.ragnavoxel.examples.game.play;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.function.BooleanSupplier;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** A headless game, played through its input. */
final class Playtest implements AutoCloseable {
    private static final StreamingConfig NEAR =
            StreamingConfig.builder().rings(24, 48, 56, 64).build();

    final Game game;
    final InputSink input;

    /** Starts one whose session is idle. */
    Playtest(Landscape terrain, ChunkStore store) {
        this(terrain, store, 64, 36);
    }

    Playtest(Landscape terrain, ChunkStore store, int width, int height) {
        var settings =
                ApplicationSettings.builder()
                        .headless(true)
                        .size(width, height)
                        .quality(Quality.LOW)
                        .build();
        game = new Game(new Sandbox.Setup(settings, terrain, store, terrain::spawn));
        game.start();
        game.stream(terrain, NEAR, store);
        input = game.input().sink();
    }

    static Playtest alone(Landscape terrain, ChunkStore store) {
        var play = new Playtest(terrain, store);
        play.game.session().play();
        return play;
    }

    Session.State state() {
        return game.session().state();
    }

    /** Runs steps, with the terrain and the physics waited for before each. */
    void steps(int count) {
        for (int i = 0; i < count; i++) {
            game.awaitSettled();
            game.step(1.0 / 60);
        }
        game.awaitSettled();
    }

    void until(String what, int mostSteps, BooleanSupplier condition) {
        for (int i = 0; i < mostSteps && !condition.getAsBoolean(); i++) {
            steps(1);
        }
        assertTrue(condition.getAsBoolean(), what);
    }

    void tap(Key... keys) {
        for (Key key : keys) {
            input.tap(key);
            steps(1);
        }
    }

    void click(MouseButton button) {
        input.click(button);
        steps(1);
    }

    void face(Vector3dc point) {
        turnTo(point);
        steps(1);
    }

    void turnTo(Vector3dc point) {
        Vector3d way = point.sub(game.camera().position(), new Vector3d());
        double pixels = 1 / game.player().sensitivity();
        input.mouseMoved(
                pixels * (game.camera().yaw() - Math.atan2(-way.x, -way.z)),
                pixels * (game.camera().pitch() - Math.atan2(way.y, Math.hypot(way.x, way.z))));
    }

    String materialAt(Vector3dc at) {
        int id =
                game.streamer()
                        .voxelAt(
                                Units.voxelAt(at.x()),
                                Units.voxelAt(at.y()),
                                Units.voxelAt(at.z()));
        return id == Palette.AIR ? "air" : game.streamer().palette().material(id).name();
    }

    <T> T only(Class<T> component) {
        assertEquals(1, count(component), component::toString);
        return game.world().get(game.world().query(component).entities().getFirst(), component);
    }

    long count(Class<?> component) {
        return game.world().query(component).count();
    }

    @Override
    public void close() {
        game.close();
    }
}

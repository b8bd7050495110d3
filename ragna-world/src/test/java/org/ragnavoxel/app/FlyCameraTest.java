package org.ragnavoxel.app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.input.GamepadAxis;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.voxel.Units;

class FlyCameraTest {
    @AutoClose private final RecordingApplication app = new RecordingApplication();
    private FlyCamera fly;
    private InputSink player;

    @BeforeEach
    void start() {
        app.start();
        fly = app.useFlyCamera().setSpeed(10).setSensitivity(Math.toRadians(1));
        player = app.input().sink();
    }

    @ParameterizedTest
    @CsvSource({
        "W, W, 0, 0, -5",
        "DOWN, S, 0, 0, 5",
        "A, A, -5, 0, 0",
        "SPACE, SPACE, 0, 5, 0",
        "C, LEFT_SHIFT, 0, -20, 0",
        "W, S, 0, 0, 0",
        "W, D, 3.5355, 0, -3.5355"
    })
    void keysMoveAtOneSpeedInEveryDirection(Key key, Key other, double x, double y, double z) {
        player.key(key, true);
        player.key(other, true);
        app.frame(0.5);
        assertEquals(0, app.camera().position().distance(x, y, z), 1e-3);
    }

    @Test
    void itFliesWhereTheMousePointsAtTheWheelsSpeed() {
        player.mouseMoved(90, -30);
        player.scrolled(2);
        player.key(Key.W, true);
        app.frame(0.64);
        assertEquals(0, app.camera().position().distance(Math.sqrt(75), 5, 0), 1e-5);
    }

    @Test
    void aGamepadFliesAndTurnsItAtThePlayersSensitivity() {
        player.gamepadAxis(0, GamepadAxis.LEFT_Y, 0.6);
        app.frame(1);
        assertEquals(0, app.camera().position().distance(0, 0, -5), 1e-6);
        app.input().map().setSensitivity(2);
        app.input().map().setLookInverted(true);
        player.gamepadAxis(0, GamepadAxis.RIGHT_X, 1);
        player.mouseMoved(0, -10);
        app.frame(0.1);
        assertEquals(-30, Math.toDegrees(app.camera().yaw()), 1e-6);
        assertEquals(-20, Math.toDegrees(app.camera().pitch()), 1e-6);
    }

    @Test
    void escapeFreesTheMouseAndAClickCapturesIt() {
        assertTrue(app.backend.captured);
        player.key(Key.ESCAPE, true);
        app.frame(0);
        assertFalse(app.backend.captured);
        player.mouseMoved(40, 0);
        player.mouseButton(MouseButton.LEFT, true);
        app.frame(0);
        assertTrue(app.backend.captured);
        assertEquals(0, app.camera().yaw());
    }

    @Test
    void itStopsAtTheEdgeOfTheWorldAndAtItsTopSpeed() {
        app.camera().setPosition(Units.WORLD_LIMIT_METRES - 1, 0, 0);
        player.scrolled(1e6);
        player.key(Key.D, true);
        app.frame(1);
        assertEquals(Units.WORLD_LIMIT_METRES, app.camera().position().x());
        assertEquals(10_000, fly.speed());
        assertThrows(IllegalArgumentException.class, () -> fly.setSpeed(Double.NaN));
        assertThrows(IllegalArgumentException.class, () -> fly.setSensitivity(0));
    }
}

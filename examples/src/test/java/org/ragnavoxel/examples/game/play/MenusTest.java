package org.ragnavoxel.examples.game.play;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.input.GamepadButton.DPAD_DOWN;
import static org.ragnavoxel.input.GamepadButton.DPAD_RIGHT;
import static org.ragnavoxel.input.GamepadButton.EAST;
import static org.ragnavoxel.input.GamepadButton.RIGHT_SHOULDER;
import static org.ragnavoxel.input.GamepadButton.SOUTH;
import static org.ragnavoxel.input.GamepadButton.START;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.examples.game.menu.Menus;
import org.ragnavoxel.examples.village.Ride;
import org.ragnavoxel.examples.village.Wanderer;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.plugins.ServerPlugin;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.ui.Screen;
import org.ragnavoxel.ui.Ui;
import org.ragnavoxel.voxel.chunks.ChunkStore;

/** The game and its menus, with a gamepad alone. */
class MenusTest {
    @TempDir Path data;
    private Playtest play;
    private Game game;
    private Menus menus;
    private Ui ui;

    @BeforeEach
    void start() throws IOException {
        Files.writeString(
                Files.createDirectory(data.resolve("multiplayer")).resolve("profile.properties"),
                "port=0");
        play = new Playtest(new Lawn(), ChunkStore.inMemory(), 640, 480);
        game = play.game;
        menus = new Menus(game, data);
        ui = Ui.of(game.world());
    }

    @AfterEach
    void close() {
        play.close();
    }

    @Test
    void aWorldIsMadeLeftOpenedAgainAndDeleted() {
        menus.showMainMenu();
        // Worlds, New world, and past the name and the seed to Create.
        press(DPAD_DOWN, SOUTH, SOUTH, RIGHT_SHOULDER, RIGHT_SHOULDER, RIGHT_SHOULDER, SOUTH);
        Path save = data.resolve("saves", "World 1");
        assertEquals(Session.State.LOADING, play.state());
        assertTrue(WorldStore.isSave(save));
        long seed = game.terrain().seed();
        long rides = play.count(Ride.class);

        // Cancel, and Play.
        press(SOUTH);
        assertEquals(Session.State.IDLE, play.state());
        assertEquals(0, play.count(Transform.class));
        press(SOUTH);
        assertEquals(seed, game.terrain().seed());
        assertEquals(2, rides);

        // Cancel, Worlds, and past the list and New world to Delete, whose question starts on
        // Cancel.
        press(SOUTH, DPAD_DOWN, SOUTH, RIGHT_SHOULDER, RIGHT_SHOULDER, SOUTH, SOUTH);
        assertTrue(WorldStore.isSave(save));
        press(SOUTH, DPAD_RIGHT, SOUTH);
        assertFalse(Files.exists(save));
    }

    @Test
    void aPlayerWalksDigsPausesQuickLoadsAndHosts() {
        game.session().play();
        game.world().query(Wanderer.class).entities().forEach(game.world()::destroy);
        play.until("it has loaded", 10, () -> ui.modal().isEmpty());
        holdUntil(GamepadButton.LEFT_STICK_LEFT, () -> game.camera().position().x() < 7);
        holdUntil(GamepadButton.RIGHT_STICK_DOWN, () -> game.camera().pitch() < -0.6);
        play.steps(20);
        Vector3d eye = new Vector3d(game.camera().position());
        Vector3d spot = game.tools().aim().orElseThrow().out(-0.3);

        press(START);
        double hours = game.day().hours();
        press(GamepadButton.RIGHT_TRIGGER, DPAD_DOWN);
        assertEquals(hours, game.day().hours());
        assertFalse(game.input().isMouseCaptured());
        press(SOUTH);
        play.steps(3);
        assertTrue(game.input().isMouseCaptured());
        assertEquals("turf", play.materialAt(spot));

        press(GamepadButton.RIGHT_TRIGGER, RIGHT_SHOULDER, GamepadButton.NORTH);
        holdUntil(SOUTH, () -> game.camera().position().y() > 7);
        assertEquals("air", play.materialAt(spot));
        assertEquals(Tool.BUILD, game.tools().tool.get());
        press(START, DPAD_DOWN, DPAD_DOWN, SOUTH, DPAD_RIGHT, SOUTH);
        play.until("it has loaded", 10, () -> ui.modal().isEmpty());
        assertEquals("turf", play.materialAt(spot));
        assertEquals(0, eye.distance(game.camera().position()), 0.01);
        assertEquals(Tool.DIG, game.tools().tool.get());
        assertFalse(game.player().flies());

        // Host, and past the name, the port, the box, the secret and Cancel.
        press(START, DPAD_DOWN, DPAD_DOWN, DPAD_DOWN, DPAD_DOWN, SOUTH);
        press(
                RIGHT_SHOULDER,
                RIGHT_SHOULDER,
                RIGHT_SHOULDER,
                RIGHT_SHOULDER,
                RIGHT_SHOULDER,
                SOUTH);
        assertTrue(
                game.world().resource(NetServer.class).address().getAddress().isLoopbackAddress());
        holdUntil(GamepadButton.LEFT_STICK_RIGHT, () -> game.camera().position().x() > 8);
    }

    @Test
    void aRefusalIsShownOverTheMainMenu() {
        try (var other =
                new Engine(
                        EngineSettings.builder()
                                .plugins(
                                        all ->
                                                all.with(
                                                        new ServerPlugin(
                                                                NetProtocol.builder(
                                                                                "another-game", "1")
                                                                        .build())))
                                .build())) {
            other.start();
            NetServer server = other.resource(NetServer.class);
            server.listen(ServerSettings.builder().temporary().port(0).build());
            menus.join(ClientSettings.builder(server.address(), "Ada").temporary());
            for (int steps = 0; play.state() == Session.State.LOADING && steps < 3000; steps++) {
                other.step(0.01);
                game.step(0.01);
                LockSupport.parkNanos(10_000_000);
            }
        }
        assertTrue(game.session().loss().orElseThrow().message().contains("another-game"));
        Screen cause = ui.modal().orElseThrow();
        press(EAST, EAST);
        assertNotEquals(cause, ui.modal().orElseThrow());
    }

    private void press(GamepadButton... buttons) {
        for (GamepadButton button : buttons) {
            play.input.tap(button);
            game.step(1.0 / 60);
        }
    }

    private void holdUntil(GamepadButton button, BooleanSupplier condition) {
        play.input.gamepadButton(0, button, true);
        play.until(button.name(), 120, condition);
        play.input.gamepadButton(0, button, false);
    }
}

package org.ragnavoxel.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.examples.dedicated.Main;
import org.ragnavoxel.examples.multiplayer.SharedWorld;
import org.ragnavoxel.examples.valley.Valley;
import org.ragnavoxel.examples.valley.WorldName;
import org.ragnavoxel.examples.village.VillagePlugin;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.ClientTerrain;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.plugins.ClientPlugin;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.world.VoxelWorld;

/** The dedicated server as its users run it, with a player who stays through a kill. */
class DedicatedKillTest {
    private static final StreamingConfig SMALL =
            StreamingConfig.builder().rings(4, 16, 24, 32).voxelHeightMetres(4).build();

    @TempDir Path folder;

    @Test
    void aKilledServerComesBackWithAllThatItSavedAndThePlayerRejoins() throws Exception {
        Path save = folder.resolve("world");
        var settings =
                EngineSettings.builder()
                        .fixedStepSeconds(1 / 30.0)
                        .plugins(
                                all ->
                                        all.with(
                                                new PhysicsPlugin(),
                                                new LiquidPlugin(),
                                                new VillagePlugin(),
                                                new ClientPlugin(SharedWorld.PROTOCOL)));
        List<Vector3i> holes = new ArrayList<>();
        try (var game = new Engine(settings.build())) {
            game.start();
            NetClient client = game.resource(NetClient.class);
            ClientTerrain terrain = game.resource(ClientTerrain.class);
            terrain.setFactory(
                    remote ->
                            new ChunkStreamer(
                                    WorldName.of(remote.generator().orElseThrow().id())
                                            .create(remote.seed()),
                                    SMALL));
            String port;
            try (var server =
                    new ChildJvm(
                            Main.class,
                            "--port=0",
                            "--world=village",
                            "--seed=7",
                            "--save",
                            save.toString())) {
                port = server.await("Listening on 127.0.0.1:").replaceAll(".*:(\\d+).*", "$1");
                client.connect(
                        ClientSettings.builder("127.0.0.1:" + port, "Ada")
                                .folder(folder.resolve("ada"))
                                .build());
                until(
                        game,
                        () ->
                                client.state() == ConnectionState.PLAYING
                                        && game.world()
                                                .resource(LocalPlayer.class)
                                                .avatar()
                                                .isPresent());
                Vector3d feet =
                        game.world()
                                .get(
                                        game.world()
                                                .resource(LocalPlayer.class)
                                                .avatar()
                                                .orElseThrow(),
                                        Transform.class)
                                .position();
                VoxelWorld voxels = game.terrain().current().orElseThrow();
                for (int i = 0; i < 3; i++) {
                    var hole =
                            new Vector3i(
                                    (int) (64 * feet.x) + 40 * i,
                                    (int) (64 * (feet.y - 2)),
                                    (int) (64 * feet.z));
                    until(game, () -> voxels.voxelAt(hole.x, hole.y, hole.z) != Palette.AIR);
                    voxels.stamp(Primitive.sphere(new Vector3d(hole).div(64), 0.25, Palette.AIR));
                    holes.add(hole);
                }
                until(game, () -> areDug(voxels, holes) && terrain.unconfirmedEdits() == 0);
                server.type("save");
                server.await("Saved");
                server.kill();
            }
            until(game, () -> client.state() == ConnectionState.RECONNECTING);

            var typed = new PipedOutputStream();
            var in = new PipedInputStream(typed);
            var printed = new ByteArrayOutputStream();
            var out = new PrintStream(printed, true, UTF_8);
            var status =
                    CompletableFuture.supplyAsync(
                            () ->
                                    Main.run(
                                            new String[] {
                                                "--port", port, "--save", save.toString()
                                            },
                                            in,
                                            out,
                                            out),
                            task -> new Thread(task).start());
            try {
                until(game, () -> client.state() == ConnectionState.PLAYING || status.isDone());
                assertTrue(areDug(game.terrain().current().orElseThrow(), holes));
                typed.write("backup\n".getBytes(UTF_8));
                typed.flush();
                until(game, () -> printed.toString(UTF_8).contains("Backed up") || status.isDone());
            } finally {
                typed.write("stop\n".getBytes(UTF_8));
                typed.close();
                assertEquals(0, status.join(), printed.toString(UTF_8));
            }
            until(game, () -> !client.isConnected());
            assertEquals(
                    Disconnect.Reason.SERVER_STOPPED,
                    client.lastDisconnect().orElseThrow().reason());
        }
        try (Stream<Path> backups = Files.list(folder.resolve("world-backups"))) {
            Path backup = backups.findFirst().orElseThrow();
            assertEquals(
                    -1,
                    Files.mismatch(
                            save.resolve("server/server.pem"),
                            backup.resolve("server/server.pem")));
            try (var entities = new World();
                    var store = WorldStore.open(backup);
                    var saved = new ChunkStreamer(Valley.withVillage(7), SMALL, store)) {
                // The avatar is in the save too, and this world knows none of its components.
                saved.addFocus(new Vector3d(holes.getFirst()).div(64));
                saved.awaitSettled(entities);
                assertTrue(areDug(saved, holes));
                assertNotEquals(
                        Palette.AIR,
                        saved.voxelAt(
                                holes.getFirst().x, holes.getFirst().y - 30, holes.getFirst().z));
            }
        }
    }

    @Test
    void aBadOptionOrFileGivesOneLine() throws IOException {
        Path save = folder.resolve("world");
        WorldStore.open(save).close();
        Files.writeString(
                Files.createDirectory(save.resolve("server")).resolve("server.properties"),
                "port = 0\nmax-players = one");
        Map.of(
                        "--port=-1",
                        "--port must be from 0",
                        "--sav",
                        "Unknown option",
                        "--port=0",
                        "line 2: max-players")
                .forEach(
                        (option, cause) -> {
                            var errors = new ByteArrayOutputStream();
                            assertEquals(
                                    2,
                                    Main.run(
                                            new String[] {option, "--save", save.toString()},
                                            InputStream.nullInputStream(),
                                            System.out,
                                            new PrintStream(errors, true, UTF_8)));
                            assertEquals(1, errors.toString(UTF_8).lines().count());
                            assertTrue(
                                    errors.toString(UTF_8).contains(cause), errors.toString(UTF_8));
                        });
    }

    private static boolean areDug(VoxelWorld voxels, List<Vector3i> holes) {
        return holes.stream()
                .allMatch(hole -> voxels.voxelAt(hole.x, hole.y, hole.z) == Palette.AIR);
    }

    private static void until(Engine game, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            NetClient client = game.resource(NetClient.class);
            assertTrue(
                    System.nanoTime() - start < 100e9
                            && client.state() != ConnectionState.DISCONNECTED,
                    () -> client.state() + " " + client.lastDisconnect());
            game.frame();
        }
    }
}

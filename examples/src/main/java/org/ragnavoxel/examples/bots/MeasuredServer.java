package org.ragnavoxel.examples.bots;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.examples.dedicated.GameServer;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.ServerTerrain;
import org.ragnavoxel.net.TerrainChecksums;
import org.ragnavoxel.net.dedicated.DedicatedSettings;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.world.VoxelWorld;
import org.ragnavoxel.world.WorldSnapshot;

/**
 * The game's dedicated server, which puts each bot with its group and answers the bots' process.
 */
public final class MeasuredServer extends GameServer {
    /** What starts the line of an answer, which is in Base64. */
    static final String ANSWER = "Answer: ";

    private static final double DROP_METRES = 0.25;

    /** What it is asked, a line at a time. */
    enum Command {
        PORT,
        /** Starts to measure. */
        BEGIN,
        /** Stops, and gives the figures as JSON. */
        END,
        /** Gives the terrain's version, or nothing while a player lacks any of it. */
        VERSION,
        CHECKSUMS
    }

    private final Scenario scenario;
    private final ServerMeter meter;
    private final Queue<Command> commands = new ConcurrentLinkedQueue<>();

    private MeasuredServer(Setup setup, Scenario scenario) {
        super(setup);
        this.scenario = scenario;
        meter = new ServerMeter(this, scenario);
    }

    /** Takes a new folder for the save, the number of players, the seed and the pace. */
    public static void main(String[] args) throws IOException {
        var scenario =
                new Scenario(
                        Integer.parseInt(args[1]), Long.parseLong(args[2]), Pace.valueOf(args[3]));
        Path folder = Files.createDirectory(Path.of(args[0]));
        try (WorldStore store = WorldStore.open(folder)) {
            DedicatedSettings settings =
                    DedicatedSettings.load(folder.resolve("server", "server.properties"));
            settings =
                    settings.withServer(
                            settings.server().toBuilder()
                                    .port(0)
                                    .maxPlayers(scenario.players)
                                    .build());
            var server =
                    new MeasuredServer(
                            new Setup(
                                    settings,
                                    scenario.land,
                                    store,
                                    InputStream.nullInputStream(),
                                    System.out),
                            scenario);
            Thread.ofPlatform().name("bots-commands").daemon().start(server::readCommands);
            server.run();
        } finally {
            ServerProcess.delete(folder);
        }
    }

    @Override
    protected void onStart() {
        super.onStart();
        meter.start();
    }

    @Override
    protected Entity newAvatar(NetPlayer player, Vector3dc feet) {
        int bot = Scenario.botOf(player.name());
        return super.newAvatar(
                player,
                scenario.placeOf(bot, meter.seconds(), new SplittableRandom(bot))
                        .add(0, DROP_METRES, 0));
    }

    @Override
    protected void onUpdate(float seconds) {
        NetServer server = resource(NetServer.class);
        VoxelWorld voxels = terrain().current().orElseThrow();
        switch (commands.poll()) {
            case null -> {}
            case PORT -> answer(Integer.toString(server.address().getPort()));
            case BEGIN -> {
                meter.begin();
                answer("");
            }
            case END -> answer(meter.end().toString());
            case VERSION -> {
                boolean sent =
                        !voxels.hasPendingEdits()
                                && server.players().stream()
                                        .allMatch(resource(ServerTerrain.class)::isUpToDate);
                answer(sent ? Long.toString(voxels.version()) : "");
            }
            case CHECKSUMS -> {
                WorldSnapshot snapshot = voxels.snapshot();
                Thread.ofPlatform()
                        .daemon()
                        .uncaughtExceptionHandler(this::stopFor)
                        .start(() -> answer(TerrainChecksums.of(snapshot).toBytes()));
            }
        }
    }

    private void stopFor(Thread thread, Throwable failure) {
        System.getLogger(thread.getName())
                .log(System.Logger.Level.ERROR, "The checksums have failed", failure);
        requestStop();
    }

    private void readCommands() {
        try {
            new BufferedReader(new InputStreamReader(System.in, UTF_8))
                    .lines()
                    .map(Command::valueOf)
                    .forEach(commands::add);
        } finally {
            requestStop();
        }
    }

    private static void answer(String text) {
        answer(text.getBytes(UTF_8));
    }

    private static void answer(byte[] bytes) {
        IO.println(ANSWER + Base64.getEncoder().encodeToString(bytes));
    }
}

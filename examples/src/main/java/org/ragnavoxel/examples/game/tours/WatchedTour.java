package org.ragnavoxel.examples.game.tours;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.ServerTerrain;
import org.ragnavoxel.net.TerrainChecksums;
import org.ragnavoxel.net.plugins.ClientPlugin;
import org.ragnavoxel.net.plugins.ServerPlugin;
import org.ragnavoxel.net.relay.NetworkRelay;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Debris;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.Focus;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.world.VoxelWorld;

/**
 * A tour that a client watches from the player's place. The client has an engine of its own, and
 * joins over QUIC through a relay on the loopback address, which counts the bytes.
 */
public final class WatchedTour implements Tour, AutoCloseable {
    private static final NetProtocol PROTOCOL = NetProtocol.builder("tour", "1").build();
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final double COMPARED_METRES = 32;
    private static final double PLACED_METRES = 0.05;

    private final Tour tour;
    private final Sandbox game;
    private final NetServer server;
    private final Engine client;

    /** Null unless the client draws. */
    private final @Nullable Application window;

    private final @Nullable Focus focus;
    private @Nullable NetworkRelay relay;
    private long bytesBefore;
    private long bytesOfSecond;
    private long mostOfASecond;
    private int steps;

    WatchedTour(Tour tour, Sandbox game, boolean draws) {
        this.tour = tour;
        this.game = game;
        server = game.world().resource(NetServer.class);
        var plugin = new ClientPlugin(PROTOCOL);
        if (draws) {
            window =
                    new Application(
                            game.settings().toBuilder()
                                    .headless(true)
                                    .plugins(all -> all.replacing(ServerPlugin.class, plugin))
                                    .build());
            window.start();
            window.stream(game.terrain());
            client = window.world().resource(Engine.class);
            focus = null;
        } else {
            window = null;
            client =
                    new Engine(
                            EngineSettings.builder()
                                    .plugins(all -> all.with(new PhysicsPlugin(), plugin))
                                    .build());
            client.start();
            focus =
                    client.terrain()
                            .set(new ChunkStreamer(game.terrain(), game.streamer().config()))
                            .addFocus(game.camera().position());
        }
    }

    /** Returns the plugin that the watched game needs. */
    public static ServerPlugin plugin() {
        return new ServerPlugin(PROTOCOL);
    }

    @Override
    public int steps() {
        return tour.steps();
    }

    /** What the tour builds first comes with the join, which is not counted. */
    @Override
    public boolean begin() {
        if (!tour.begin()) {
            return false;
        }
        server.listen(ServerSettings.builder().temporary().port(0).build());
        var _ = server.onJoin(player -> player.setPosition(game.camera().position()));
        relay = NetworkRelay.open(server.address(), NetworkConditions.PERFECT);
        follow();
        client.awaitSettled();
        net().connect(ClientSettings.builder(relay.address(), "Spectator").temporary().build());
        runPausedUntil(this::isUpToDate);
        bytesBefore = bytes();
        bytesOfSecond = bytesBefore;
        return true;
    }

    @Override
    public boolean readsTerrain(int step) {
        return tour.readsTerrain(step);
    }

    @Override
    public void steer(int step) {
        tour.steer(step);
    }

    @Override
    public void observe(int step) {
        tour.observe(step);
        steps = step;
        follow();
        stepClient();
        if (step % STEPS_A_SECOND == 0) {
            long now = bytes();
            mostOfASecond = Math.max(mostOfASecond, now - bytesOfSecond);
            bytesOfSecond = now;
        }
    }

    @Override
    public boolean endsWith(int step) {
        return tour.endsWith(step);
    }

    @Override
    public void addTo(Report report) {
        tour.addTo(report);
        long end = System.nanoTime() + Duration.ofSeconds(10).toNanos();
        runPausedUntil(
                () -> isUpToDate() && (mismatchedPieces() == 0 || System.nanoTime() - end > 0));
        long received = bytes() - bytesBefore;
        long shown = System.nanoTime() + Duration.ofSeconds(3).toNanos();
        runPausedUntil(() -> misplacedPieces() == 0 || System.nanoTime() - shown > 0);
        report.put("kbitPerClient", received * 8e-3 / (steps * STEP_SECONDS))
                .put("misplacedPieces", misplacedPieces())
                .put("peakKbitPerClient", mostOfASecond * 8e-3)
                .put("mismatchedPieces", mismatchedPieces())
                .put(
                        "mismatchedChunks",
                        sumsOf(game.streamer())
                                .mismatches(sumsOf(client.terrain().current().orElseThrow()))
                                .size())
                .put(
                        "repairedChunks",
                        (double) game.world().resource(ServerTerrain.class).repairs());
    }

    /** Draws what the client sees, if it draws. */
    void screenshot(Path file) {
        if (window != null && window.awaitSettled() && window.frame(0)) {
            window.renderer().screenshot(file);
        }
    }

    @Override
    public void close() {
        try (var _ = relay) {
            if (window == null) {
                client.close();
            } else {
                window.close();
            }
        }
    }

    private void follow() {
        Vector3dc eye = game.camera().position();
        server.players().forEach(player -> player.setPosition(eye));
        if (window != null) {
            window.camera()
                    .setPosition(eye)
                    .setRotation(game.camera().yaw(), game.camera().pitch());
        } else if (focus != null) {
            focus.setPosition(eye);
        }
    }

    private void stepClient() {
        client.step(STEP_SECONDS);
        net().lastDisconnect()
                .ifPresent(
                        why -> {
                            throw new IllegalStateException("The spectator was dropped: " + why);
                        });
    }

    /** The game stands still meanwhile, so that the tour is as it is when nobody watches. */
    private void runPausedUntil(BooleanSupplier done) {
        long end = System.nanoTime() + PATIENCE.toNanos();
        game.setPaused(true);
        while (!done.getAsBoolean()) {
            if (System.nanoTime() - end > 0) {
                throw new IllegalStateException("The spectator has not caught up in " + PATIENCE);
            }
            game.step(0);
            stepClient();
            LockSupport.parkNanos((long) (STEP_SECONDS * 1e9));
        }
        game.setPaused(false);
    }

    private boolean isUpToDate() {
        List<NetPlayer> players = server.players();
        return net().state() == ConnectionState.PLAYING
                && players.stream()
                        .allMatch(game.world().resource(ServerTerrain.class)::isUpToDate);
    }

    /** Counts the pieces whose voxels only one side has. */
    private int mismatchedPieces() {
        Map<VoxelVolume, Integer> balance = new HashMap<>();
        count(game.world(), 1, balance);
        count(client.world(), -1, balance);
        return balance.values().stream().mapToInt(Math::abs).sum();
    }

    /** Counts the game's resting pieces that the client does not show where they lie. */
    private int misplacedPieces() {
        Map<VoxelVolume, List<Vector3dc>> shown = new HashMap<>();
        for (Entity piece : client.world().query(Debris.class, VoxelObject.class).entities()) {
            shown.computeIfAbsent(cellsOf(client.world(), piece), _ -> new ArrayList<>())
                    .add(client.world().get(piece, Transform.class).position());
        }
        int misplaced = 0;
        World world = game.world();
        for (Entity piece : world.query(Debris.class, RigidBody.class).entities()) {
            Vector3dc at = world.get(piece, Transform.class).position();
            if (world.get(piece, RigidBody.class).isResting()
                    && shown.getOrDefault(cellsOf(world, piece), List.of()).stream()
                            .noneMatch(there -> there.distance(at) < PLACED_METRES)) {
                misplaced++;
            }
        }
        return misplaced;
    }

    private static VoxelVolume cellsOf(World world, Entity piece) {
        return world.get(piece, VoxelObject.class).model().frame(0);
    }

    private static void count(World world, int sign, Map<VoxelVolume, Integer> balance) {
        world.query(Debris.class, VoxelObject.class)
                .forEach((_, object) -> balance.merge(object.model().frame(0), sign, Integer::sum));
    }

    private TerrainChecksums sumsOf(VoxelWorld terrain) {
        return TerrainChecksums.of(terrain.snapshot(), game.camera().position(), COMPARED_METRES);
    }

    private long bytes() {
        return relay == null ? 0 : relay.bytesToClients();
    }

    private NetClient net() {
        return client.resource(NetClient.class);
    }
}

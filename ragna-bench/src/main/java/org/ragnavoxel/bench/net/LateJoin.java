package org.ragnavoxel.bench.net;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.joml.Vector3d;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.ClientTerrain;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.NetProtocol;
import org.ragnavoxel.net.NetServer;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.ServerTerrain;
import org.ragnavoxel.net.TerrainChecksums;
import org.ragnavoxel.net.plugins.ClientPlugin;
import org.ragnavoxel.net.plugins.ServerPlugin;
import org.ragnavoxel.net.relay.NetworkRelay;
import org.ragnavoxel.storage.WorldStore;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.world.WorldSnapshot;

/**
 * A server that has just opened a save of the reference world with many edits around its spawn
 * point, behind a relay of 20 Mbit/s and 40 ms there and back. It runs on a thread of its own.
 */
final class LateJoin implements AutoCloseable {
    private static final NetProtocol PROTOCOL = NetProtocol.builder("late-join", "1").build();
    private static final NetworkConditions LINE =
            NetworkConditions.PERFECT.withBitsPerSecond(20e6).withDelaySeconds(0.02);
    private static final long FRAME_NANOS = 1_000_000_000 / 60;
    private static final double MOST_SECONDS = 120;

    /**
     * What a player has waited for, from the call of {@code connect}.
     *
     * @param allSeconds until every changed chunk in view has come at its level
     * @param mismatches the chunks in the play radius whose voxels were not the server's
     */
    record Result(
            double playSeconds, long playBytes, double allSeconds, long allBytes, int mismatches) {}

    private final ReferenceWorld source = new ReferenceWorld(1);
    private final Vector3d spawn = source.spawn();
    private final CompletableFuture<InetSocketAddress> address = new CompletableFuture<>();
    private final CompletableFuture<WorldSnapshot> snapshot = new CompletableFuture<>();
    private final Engine server;
    private final Thread thread;
    private final NetworkRelay relay;
    private volatile String upToDate = "";
    private int players;

    LateJoin(Path save) {
        server =
                new Engine(
                        EngineSettings.builder()
                                .fixedStepSeconds(1 / 30.0)
                                .plugins(all -> all.with(new ServerPlugin(PROTOCOL)))
                                .build()) {
                    @Override
                    protected void onStart() {
                        snapshot.complete(
                                terrain()
                                        .open(
                                                WorldStore.open(save),
                                                store ->
                                                        new ChunkStreamer(
                                                                source,
                                                                StreamingConfig.defaults(),
                                                                store))
                                        .snapshot());
                        NetServer net = resource(NetServer.class);
                        var _ = net.onJoin(player -> player.setPosition(spawn));
                        net.listen(ServerSettings.builder().temporary().port(0).build());
                        address.complete(net.address());
                    }

                    @Override
                    protected void onUpdate(float seconds) {
                        resource(NetServer.class).players().stream()
                                .filter(
                                        player ->
                                                player.isReady()
                                                        && resource(ServerTerrain.class)
                                                                .isUpToDate(player))
                                .forEach(player -> upToDate = player.name());
                    }
                };
        thread =
                Thread.ofPlatform()
                        .name("server")
                        .uncaughtExceptionHandler(
                                (_, failure) -> address.completeExceptionally(failure))
                        .start(server::run);
        relay = NetworkRelay.open(address.join(), LINE);
    }

    /** Saves balls of 0.3 to 1 m radius, four in five of them dug, in the top 2 m of a disc. */
    static void play(Path save, int edits, double radiusMetres) {
        var source = new ReferenceWorld(1);
        Vector3d spawn = source.spawn();
        var random = new SplittableRandom(1);
        try (WorldStore store = WorldStore.open(save);
                var world = new ChunkStreamer(source, StreamingConfig.defaults(), store)) {
            PrimitiveSet.Builder balls = PrimitiveSet.builder();
            for (int i = 0; i < edits; i++) {
                double distance = radiusMetres * Math.sqrt(random.nextDouble());
                double angle = random.nextDouble(2 * Math.PI);
                double x = spawn.x + distance * Math.cos(angle);
                double z = spawn.z + distance * Math.sin(angle);
                var centre = new Vector3d(x, source.heightAt(x, z) - random.nextDouble(2), z);
                int id = random.nextInt(5) == 0 ? 1 + random.nextInt(3) : Palette.AIR;
                balls.add(Primitive.sphere(centre, random.nextDouble(0.3, 1), id));
            }
            var _ = world.stamp(balls.build()).join();
        }
    }

    /** Joins with the default rings and no terrain of its own, at 60 frames a second. */
    Result join() {
        String name = "Player " + ++players;
        try (var client =
                new Engine(
                        EngineSettings.builder()
                                .plugins(all -> all.with(new ClientPlugin(PROTOCOL)))
                                .build())) {
            client.start();
            client.resource(ClientTerrain.class)
                    .setFactory(
                            remote -> {
                                var world =
                                        new ChunkStreamer(
                                                new ReferenceWorld(remote.seed()),
                                                StreamingConfig.defaults());
                                var _ = world.addFocus(spawn);
                                return world;
                            });
            NetClient net = client.resource(NetClient.class);
            long start = System.nanoTime();
            net.connect(ClientSettings.builder(relay.address(), name).temporary().build());
            double playSeconds =
                    runUntil(client, start, () -> net.state() == ConnectionState.PLAYING);
            long playBytes = net.stats().receivedBytes();
            WorldSnapshot playable = client.terrain().current().orElseThrow().snapshot();
            double allSeconds = runUntil(client, start, () -> upToDate.equals(name));
            long allBytes = net.stats().receivedBytes();
            net.disconnect();
            double radius = StreamingConfig.defaults().playRadiusMetres();
            return new Result(
                    playSeconds,
                    playBytes,
                    allSeconds,
                    allBytes,
                    TerrainChecksums.of(playable, spawn, radius)
                            .mismatches(TerrainChecksums.of(snapshot.join(), spawn, radius))
                            .size());
        }
    }

    @Override
    public void close() {
        try (relay) {
            server.requestStop();
            thread.join();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private static double runUntil(Engine client, long start, BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            long next = System.nanoTime() + FRAME_NANOS;
            var _ = client.frame();
            NetClient net = client.resource(NetClient.class);
            if (net.state() == ConnectionState.DISCONNECTED
                    || (next - start) * 1e-9 > MOST_SECONDS) {
                throw new IllegalStateException(
                        "The player could not join: " + net.lastDisconnect());
            }
            LockSupport.parkNanos(next - System.nanoTime());
        }
        return (System.nanoTime() - start) * 1e-9;
    }
}

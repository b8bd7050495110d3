package org.ragnavoxel.net.internal.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.internal.terrain.Terrains.ball;
import static org.ragnavoxel.net.internal.terrain.Terrains.world;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.ragnavoxel.destruction.DestructionCauses;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.net.ConnectionState;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.VoxelWorld;

/**
 * Players dig, build, blast, pour water, undo, travel, join and leave at random, at 5% loss and 150
 * ms. {@code -Dragna.sessions=N} takes more seeds.
 */
class ConvergenceTest {
    private static final int WATER = 4;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("ragna.sessions", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyClientEndsWithTheServersVoxels(int seed) {
        play(Terrains.rig(), seed, 130);
    }

    @Test
    void alsoOverQuicAndTheRelay() {
        play(Terrains.rig().quic().settling(false), -1, 110);
    }

    /** The server has no focus, so what the players undo is mostly in its store. */
    @ParameterizedTest
    @MethodSource("seeds")
    void alsoForTravellersFarFromTheOriginAcrossAQuickLoad(int seed) {
        var random = new SplittableRandom(seed);
        double[] places = {-3e7, -3e7 + 40, -3e7 + 300, -3e7 + 5000};
        try (NetRig rig =
                Terrains.bare()
                        .conditions(Terrains.BAD.withSeed(seed))
                        .onServer(Terrains::openSave)
                        .onClient(engine -> engine.terrain().set(new Plain(0).stream()))
                        .start()) {
            List<Engine> clients = List.of(rig.join(), rig.join());
            QuickSaves saves = rig.server().resource(QuickSaves.class);
            for (int tick = 0; tick < 400; tick++) {
                Engine client = clients.get(tick % 2);
                VoxelWorld world = world(client);
                int choice = tick < 2 ? 0 : random.nextInt(24);
                double x = rig.peer(client).position().x() + random.nextDouble(-20, 20);
                switch (choice) {
                    case 0 ->
                            rig.peer(client)
                                    .setPosition(new Vector3d(places[random.nextInt(4)], 5, 8));
                    case 1, 2, 3, 4 -> world.stamp(ball(x, 4, 8, 0.2, random.nextInt(4)));
                    case 5, 6 -> world.checkpoint();
                    case 7, 8 -> world.undo();
                    case 9 -> world.redo();
                    default -> {}
                }
                if (tick == 150) {
                    var _ = saves.save("slot");
                } else if (tick == 250) {
                    var _ = saves.load("slot");
                }
                rig.step();
            }
            for (double x : places) {
                clients.forEach(client -> rig.peer(client).setPosition(new Vector3d(x, 5, 8)));
                Terrains.assertAlike(rig);
            }
            assertTrue(world(rig.server()).snapshot().changedChunks().size() > 4);
        }
    }

    private static void play(NetRig.Builder builder, int seed, int ticks) {
        var random = new SplittableRandom(seed);
        try (NetRig rig =
                builder.plugins(new PhysicsPlugin(), new LiquidPlugin())
                        .conditions(Terrains.BAD.withSeed(seed))
                        .start()) {
            Set<Cause> causes = new HashSet<>();
            var _ = world(rig.server()).subscribe(changes -> causes.add(changes.cause()));
            // Rims keep the water from spreading over the whole plain.
            world(rig.server())
                    .fillBox(new Vector3i(832, 256, 384), new Vector3i(1216, 320, 640), Plain.ROCK);
            world(rig.server())
                    .fillBox(
                            new Vector3i(864, 256, 416), new Vector3i(1184, 320, 608), Palette.AIR);
            Engine first = rig.join();
            first.resource(Physics.class).blast(new Vector3d(15.9, 4, 8), 0.25);
            world(first).stamp(ball(15, 4.7, 8, 0.2, WATER));
            rig.connect();
            rig.connect();
            for (int tick = 0; tick < ticks; tick++) {
                List<Engine> clients = rig.clients();
                Engine client = clients.get(random.nextInt(clients.size()));
                if (tick % 40 == 20) {
                    comeOrGo(rig, client, tick / 40, random);
                } else if (NetRig.session(client).state() == ConnectionState.PLAYING
                        && random.nextInt(2) == 0) {
                    act(random.nextInt(5) == 0 ? rig.server() : client, tick, random);
                }
                rig.step();
            }
            rig.clients().forEach(rig::awaitPlaying);
            rig.serverSession().peers().forEach(peer -> peer.setPosition(Terrains.HOME));
            rest(rig);
            for (Engine client : rig.clients()) {
                assertEquals(List.of(), Terrains.mismatches(rig, client));
            }
            assertEquals(
                    0,
                    rig.serverSession().replicator(TerrainServer.class).repairsFoundByChecks(),
                    "Repair must not be what has made them equal");
            assertTrue(
                    causes.containsAll(
                            Set.of(Cause.EDIT, DestructionCauses.BLAST, LiquidFlow.CAUSE)),
                    causes::toString);
        }
    }

    /** Steps until the server has nothing more to change, and the clients have all of it. */
    private static void rest(NetRig rig) {
        Physics physics = rig.server().resource(Physics.class);
        LiquidFlow flow = rig.server().resource(LiquidFlow.class);
        long version;
        do {
            version = world(rig.server()).version();
            physics.flushDebris();
            rig.until(flow::isStill);
            Terrains.settle(rig);
        } while (version != world(rig.server()).version());
    }

    private static void comeOrGo(NetRig rig, Engine client, int turn, SplittableRandom random) {
        NetClient net = NetRig.session(client);
        if (turn % 3 == 0) {
            rig.leave(client);
            rig.connect();
        } else if (turn % 3 == 1 && net.isConnected()) {
            net.disconnect();
            net.connect(rig.player("Again " + turn).build());
        } else {
            rig.serverSession()
                    .peers()
                    .getFirst()
                    .setPosition(new Vector3d(random.nextDouble(60, 300), 5, 8));
        }
    }

    /** All of it is around the border of two chunks, so that players get in each other's way. */
    private static void act(Engine engine, int tick, SplittableRandom random) {
        VoxelWorld world = world(engine);
        var at =
                new Vector3d(
                        random.nextDouble(14.5, 17.5),
                        random.nextDouble(3.6, 4.4),
                        random.nextDouble(7.3, 8.7));
        int choice = random.nextInt(12);
        if (choice < 10) {
            world.checkpoint();
        }
        switch (choice) {
            case 0, 1, 2 ->
                    world.stamp(Primitive.sphere(at, random.nextDouble(0.1, 0.5), Palette.AIR));
            case 3, 4 -> world.stamp(ball(at.x, at.y, at.z, 0.3, 2 + tick % 2));
            case 5 -> world.setVoxel(Units.voxelAt(at.x), 250, Units.voxelAt(at.z), Plain.GOLD);
            case 6, 7 -> world.stamp(ball(at.x, 4.7, at.z, 0.2, WATER));
            case 8, 9 -> engine.resource(Physics.class).blast(at, 0.25);
            case 10 -> world.undo();
            default -> world.redo();
        }
    }
}

package org.ragnavoxel.net.internal.liquid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.internal.liquid.Basins.BAD;
import static org.ragnavoxel.net.internal.liquid.Basins.breach;
import static org.ragnavoxel.net.internal.liquid.Basins.fill;
import static org.ragnavoxel.net.internal.liquid.Basins.flow;
import static org.ragnavoxel.net.internal.liquid.Basins.level;
import static org.ragnavoxel.net.internal.liquid.Basins.sample;
import static org.ragnavoxel.net.internal.liquid.Basins.sent;
import static org.ragnavoxel.net.internal.liquid.Basins.start;
import static org.ragnavoxel.net.internal.liquid.Basins.stored;
import static org.ragnavoxel.net.internal.liquid.Basins.terrain;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.liquid.internal.FlowFrame;
import org.ragnavoxel.liquid.internal.FrameVoxels;
import org.ragnavoxel.liquid.internal.MovingLiquids;
import org.ragnavoxel.liquid.internal.TileCells;
import org.ragnavoxel.liquid.internal.TileKey;
import org.ragnavoxel.liquid.internal.TileState;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.NetClient;
import org.ragnavoxel.net.PredictionStats;
import org.ragnavoxel.net.testing.Mutations;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsConfig;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;

class LiquidReplicationTest {
    @Test
    void clientsFollowAFloodOverABadLineAndEndWithTheServersVoxels() {
        try (NetRig rig = start(NetRig.builder().plugins(new LiquidPlugin()).conditions(BAD))) {
            Engine early = rig.join();
            Engine far = rig.join();
            rig.peer(far).setPosition(new Vector3d(2000, 4, 2));
            rig.run(1);
            assertEquals(0, sent(rig, early), "Still water costs nothing");

            breach(early);
            rig.run(2);
            Engine late = rig.join();
            rig.run(0.5);
            assertTrue(level(rig.server()) < 175);
            for (Engine client : List.of(early, late)) {
                assertEquals(level(rig.server()), level(client), 10);
                assertTrue(sample(client, 248, 70, 128).orElseThrow().current().x() > 0.2);
                assertEquals(Basins.WATER, terrain(client).voxelAt(400, 10, 100));
                assertEquals(Palette.AIR, terrain(client).voxelAt(100, 190, 100));
                assertEquals(0, flow(client).ledger().unwritten(), "It runs no flow of its own");
            }

            // The old voxels would show as a jump to the old level, and a gap as no water at all.
            double last = level(early);
            for (int tick = 0; !flow(rig.server()).isStill() || !flow(early).isStill(); tick++) {
                assertTrue(tick < 60 * 30);
                rig.step();
                assertEquals(last, level(early), 4);
                assertTrue(sample(early, 400, 12, 100).isPresent());
                last = level(early);
            }
            rig.until(flow(late)::isStill);
            assertEquals(stored(rig.server()), stored(early));
            assertEquals(stored(rig.server()), stored(late));
            assertEquals(0, sent(rig, far));
        }
    }

    @Test
    void overQuicAClientFollowsAFloodAndScoopsFromIt() {
        try (NetRig rig = start(NetRig.builder().plugins(new LiquidPlugin()).quic())) {
            Engine client = rig.join();
            fill(rig.server(), 256, 64, 64, 260, 224, 192, Palette.AIR);
            rig.until(() -> terrain(client).voxelAt(400, 30, 100) == Basins.WATER);
            assertEquals(Palette.AIR, stored(rig.server()).get(400, 10, 100));

            terrain(client).setVoxel(400, 10, 100, Palette.AIR);
            fill(client, 380, 8, 90, 390, 18, 100, Palette.AIR);
            terrain(client)
                    .fillWhere(
                            new Vector3i(300, 8, 90),
                            new Vector3i(310, 18, 100),
                            Palette.AIR,
                            (_, _, _) -> true);
            rig.until(() -> flow(rig.server()).ledger().carved() == 2001);
        }
    }

    @Test
    void theLevelMovesInEveryTickWithJetsAndFoamAndFarPlayersGetLess() {
        try (NetRig rig = start(NetRig.builder().plugins(new LiquidPlugin()))) {
            Engine near = rig.join();
            Engine far = rig.join();
            rig.peer(far).setPosition(new Vector3d(90, 4, 2));
            breach(rig.server());
            MovingLiquids moving = near.resource(MovingLiquids.class);
            rig.until(() -> moving.frame().tiles.stream().anyMatch(tile -> !tile.falls.isEmpty()));
            rig.run(0.5);
            assertTrue(
                    moving.frame().tiles.stream()
                            .anyMatch(
                                    tile ->
                                            IntStream.range(0, tile.cellCount())
                                                    .anyMatch(cell -> tile.churn(cell) > 0.3)));
            rig.run(1);
            int halts = 0;
            for (int tick = 0; tick < 60; tick++) {
                double last = level(near);
                rig.step();
                halts += level(near) == last ? 1 : 0;
                assertEquals(last, level(near), 1.5);
            }
            assertTrue(halts <= 4, halts + " ticks with no change");
            assertTrue(sent(rig, far) > 0 && sent(rig, far) < sent(rig, near) / 3);

            rig.peer(far).setPosition(new Vector3d(400, 4, 2));
            rig.until(flow(far)::isStill);
            near.resource(NetClient.class).disconnect();
            assertTrue(flow(near).isStill());
        }
    }

    @Test
    void aSwimmerAndARaftOfAClientsOwnDriftWithTheServersCurrent() {
        try (NetRig rig =
                start(NetRig.builder().plugins(new LiquidPlugin(), new PhysicsPlugin()))) {
            Engine client = rig.join();
            List<Entity> theirs = launch(rig.server().world(), 1.5);
            List<Entity> own = launch(client.world(), 2.5);
            rig.server()
                    .resource(Physics.class)
                    .configure(PhysicsConfig.defaults().withFracture(false));
            rig.run(1);
            fill(rig.server(), 256, 64, 64, 260, 72, 192, Palette.AIR);
            rig.run(2);
            for (int i = 0; i < own.size(); i++) {
                Transform there = rig.server().world().get(theirs.get(i), Transform.class);
                Transform here = client.world().get(own.get(i), Transform.class);
                assertTrue(here.x() > 3.1 - i, here::toString);
                // The client's water is a fifth of a second behind, and falls fast.
                assertEquals(there.x(), here.x(), 0.1);
                assertEquals(there.y(), here.y(), 0.15);
            }
        }
    }

    @Test
    void aPredictedSwimmerDriftsWithSmallCorrections() {
        var builder =
                NetRig.builder().plugins(new LiquidPlugin(), new PhysicsPlugin()).conditions(BAD);
        try (NetRig rig = start(builder)) {
            World world = rig.server().world();
            rig.server()
                    .resource(Physics.class)
                    .configure(PhysicsConfig.defaults().withFracture(false));
            rig.server()
                    .resource(Avatars.class)
                    .spawnWith(
                            _ ->
                                    world.create(
                                            Transform.at(2.5, 1.6, 2),
                                            CharacterController.person()));
            Engine client = rig.join();
            LocalPlayer player = client.resource(LocalPlayer.class);
            rig.run(2);
            PredictionStats before = player.predictionStats();
            fill(rig.server(), 256, 64, 64, 260, 72, 192, Palette.AIR);
            rig.run(3);
            double drift =
                    client.world().get(player.avatar().orElseThrow(), Transform.class).x() - 2.5;
            PredictionStats after = player.predictionStats();

            assertTrue(drift > 0.2, drift + " m");
            double metres = after.totalMetres() - before.totalMetres();
            assertTrue(
                    metres <= 0.04 * (after.corrections() - before.corrections()), after::toString);
        }
    }

    private static List<Entity> launch(World world, double z) {
        RigidBody raft = RigidBody.builder(Collider.box(0.4, 0.2, 0.4)).massKg(16).build();
        return List.of(
                world.create(Transform.at(3, 3, z), raft),
                world.create(Transform.at(2, 1.6, z), CharacterController.person()));
    }

    @Test
    void imagesArriveExactlyThroughEditsAndDamagedOnesAreRefusedOrHarmless() {
        List<byte[]> whole = new ArrayList<>();
        List<byte[]> differences = new ArrayList<>();
        try (NetRig rig = start(NetRig.builder().plugins(new LiquidPlugin()))) {
            breach(rig.server());
            var key = new TileKey(1, 0);
            var random = new Random(1);
            TileImage sent = null;
            TileImage read = null;
            for (int round = 0; round < 12; round++) {
                var at =
                        new Vector3i(
                                270 + random.nextInt(150),
                                20 + random.nextInt(30 * round + 1),
                                70 + random.nextInt(100));
                terrain(rig.server()).fillSphere(at, 5 + random.nextInt(20), round % 3);
                rig.run(0.2);
                TileState state =
                        rig.server().resource(MovingLiquids.class).frame().tile(key, Basins.WATER);
                TileImage image = TileImage.of(state, sent);
                byte[] bytes = TileCodec.write(sent, image);
                read = TileCodec.read(key, read, bytes);
                assertArrayEquals(image.values, read.values);
                assertArrayEquals(image.falls.values, read.falls.values);
                assertArrayEquals(image.shape.tops, read.shape.tops);
                TileCells cells = read.toCells();
                for (int cell = 0; cell < state.cellCount(); cell++) {
                    double level =
                            state.looksDry(cell) ? state.span(cell).floor : state.level(cell);
                    assertEquals(level, state.minY + cells.levels[cell], 0.25);
                }
                var id = TileId.of(state);
                differences.add(Frames.of(Frames.IMAGE, id).raw(bytes).toArray());
                whole.add(Frames.of(Frames.IMAGE, id).raw(TileCodec.write(null, image)).toArray());
                sent = image;
            }
        }
        List<byte[]> valid =
                List.of(
                        whole.get(5),
                        differences.get(6),
                        Frames.of(Frames.GONE, new TileId(new TileKey(1, 0), 2)).toArray());
        for (byte[] frame : valid) {
            boolean follows = valid.indexOf(frame) > 0;
            int refused =
                    Mutations.check(
                            List.of(frame), 150, in -> show(follows ? valid.getFirst() : null, in));
            assertTrue(refused > 0);
        }
    }

    private static void show(byte @Nullable [] first, ByteReader frame) {
        var tiles = new ShownTiles();
        if (first != null) {
            tiles.receive(new ByteReader(first), 0);
        }
        tiles.receive(frame, 0.1);
        var _ = tiles.advance(0.05);
        List<TileState> states = tiles.states(Basins.PALETTE);
        var voxels = new FrameVoxels(FlowFrame.of(0, states), Basins.PALETTE, 0);
        for (TileState tile : states) {
            for (int column = 0; column < TileKey.COLUMNS; column++) {
                int x = tile.key.voxelX(column);
                int z = tile.key.voxelZ(column);
                var _ = voxels.voxelAt(x, tile.minY + 40, z, Palette.AIR);
                var _ = tile.wetCell(x, z, tile.minY, tile.maxY);
            }
        }
    }
}

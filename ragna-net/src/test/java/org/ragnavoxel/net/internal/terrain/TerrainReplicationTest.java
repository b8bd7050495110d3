package org.ragnavoxel.net.internal.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.internal.terrain.Terrains.assertAlike;
import static org.ragnavoxel.net.internal.terrain.Terrains.at;
import static org.ragnavoxel.net.internal.terrain.Terrains.ball;
import static org.ragnavoxel.net.internal.terrain.Terrains.mismatches;
import static org.ragnavoxel.net.internal.terrain.Terrains.sent;
import static org.ragnavoxel.net.internal.terrain.Terrains.settle;
import static org.ragnavoxel.net.internal.terrain.Terrains.shared;
import static org.ragnavoxel.net.internal.terrain.Terrains.world;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.net.ClientTerrain;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.EditRefusal;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.TerrainSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

class TerrainReplicationTest {
    private static final ChunkCoord FIRST = new ChunkCoord(0, 0, 0);

    private static int levelOf(Engine client, double x, double y, double z) {
        var coord = ChunkCoord.ofVoxel(Units.voxelAt(x), Units.voxelAt(y), Units.voxelAt(z));
        ReplicaChunks.Entry entry =
                NetRig.session(client).replicator(TerrainClient.class).chunks().entries.get(coord);
        return entry == null ? Levels.NONE : entry.level;
    }

    private static int coarseAt(Engine engine, int level, double x, double y, double z) {
        var coord = ChunkCoord.ofVoxel(Units.voxelAt(x), Units.voxelAt(y), Units.voxelAt(z));
        return world(engine)
                .snapshot()
                .read(Region.ofChunk(coord, level))
                .get(
                        Units.voxelAt(x) >> level,
                        Units.voxelAt(y) >> level,
                        Units.voxelAt(z) >> level);
    }

    private static void digAll(VoxelWorld world, int count) {
        var random = new SplittableRandom(1);
        for (int i = 0; i < count; i++) {
            world.stamp(
                    ball(
                            random.nextDouble(2, 14),
                            random.nextDouble(3, 4),
                            random.nextDouble(2, 14),
                            0.6,
                            0));
        }
    }

    @Test
    void everyKindOfEditArrivesAndACommandIsSmall() {
        try (NetRig rig = Terrains.rig().start()) {
            Engine client = rig.join();
            VoxelWorld world = world(rig.server());
            List<Cause> heard = new ArrayList<>();
            var _ = world(client).subscribe(changes -> heard.add(changes.cause()));
            long before = sent(rig, client);
            world.checkpoint();
            world.submit(Edit.stamp(ball(15.5, 4, 8, 1, 0)).because(Cause.of("dig")));
            assertTrue(sent(rig, client) - before < 70);
            rig.step();
            assertEquals(0, at(client, 16.2, 3.8, 8));
            assertEquals(List.of(Cause.of("dig")), heard);

            world.setVoxel(100, 300, 100, Plain.GOLD);
            world.fillWhere(
                    new Vector3i(0, 200, 0),
                    new Vector3i(200, 300, 90),
                    Plain.BRICK,
                    (x, y, z) -> (x + y + z) % 7 == 0);
            world.fillSphere(new Vector3i(500, 256, 500), 200, Palette.AIR);
            world.stamp(ball(4, 4, 12, 0.7, Plain.GOLD).mixed(1, 1, 2, 3).fringed(2));
            // It is too large for a command and for the world lane.
            world.stamp(ball(8, 2, 8, 5.1, Plain.BRICK).thinned(0.999, 3));
            assertAlike(rig);
            assertTrue(world.undo());
            assertAlike(rig);
            assertEquals(Plain.ROCK, at(client, 16.2, 3.8, 8));
        }
    }

    @Test
    void aLateJoinerGetsAStoreThatWasJustOpenedAndARejoinerOnlyWhatDiffers() {
        ChunkStore store = ChunkStore.inMemory();
        try (var earlier = new ChunkStreamer(new Plain(0), Plain.config(), store)) {
            digAll(earlier, 60);
            earlier.stamp(ball(40, 4, 8, 1, 0));
            earlier.stamp(ball(18, 4, 8, 1.5, 0));
        }
        try (NetRig rig =
                Terrains.bare()
                        .conditions(Terrains.SLOW)
                        .serverSettings(settings -> settings.maxBitsPerSecond(2e5))
                        .onServer(
                                engine ->
                                        engine.terrain()
                                                .set(
                                                        new ChunkStreamer(
                                                                new Plain(0),
                                                                Plain.config(),
                                                                store)))
                        .onClient(engine -> Terrains.stream(engine, new Plain(0).stream()))
                        .start()) {
            Engine client = rig.connect();
            var progress = new TreeSet<Double>();
            rig.until(
                    () -> progress.add(NetRig.session(client).progress()) && progress.last() == 1);
            assertTrue(progress.size() > 2, progress::toString);
            rig.awaitPlaying(client);
            assertEquals(List.of(), mismatches(rig, client));
            settle(rig);
            long first = sent(rig, client);
            assertEquals(Units.BRICK_LEVEL, levelOf(client, 40, 4, 8));

            NetRig.session(client).disconnect();
            rig.until(() -> rig.serverSession().peers().isEmpty());
            world(rig.server()).stamp(ball(1, 4, 1, 0.3, Plain.GOLD));
            NetRig.session(client).connect(rig.player("Again").build());
            rig.awaitPlaying(client);
            assertAlike(rig);
            assertTrue(sent(rig, client) < first / 10, sent(rig, client) + " of " + first);
        }
    }

    @Test
    void aFarTowerIsCoarseAndIsRefinedOnTheWayAndForgottenBehind() {
        try (NetRig rig = Terrains.rig().start()) {
            Engine client = rig.join();
            VoxelWorld world = world(rig.server());
            world.stamp(
                    Primitive.box(new Vector3d(3000, 8, 8), new Vector3d(2, 12, 2), Plain.BRICK));
            world.stamp(ball(8, 4, 8, 1, 0));
            settle(rig);
            assertEquals(Units.BLOCK_LEVEL, levelOf(client, 3000, 12, 8));
            assertEquals(Plain.BRICK, coarseAt(client, Units.BLOCK_LEVEL, 3000, 12, 8));
            assertTrue(sent(rig, client) < 1000);

            List<Integer> levels = new ArrayList<>();
            for (double x : new double[] {2935, 2960, 2990}) {
                rig.peer(client).setPosition(new Vector3d(x, 5, 8));
                settle(rig);
                levels.add(levelOf(client, 3000, 12, 8));
                long before = sent(rig, client);
                world.stamp(ball(3000, 14, 8, 0.5, (int) x % 3 + 1));
                settle(rig);
                assertEquals((int) x % 3 + 1, coarseAt(client, levels.getLast(), 3000, 14.2, 8));
                assertTrue(sent(rig, client) - before < 400, "" + (sent(rig, client) - before));
            }
            assertEquals(List.of(5, 3, 0), levels);
            assertEquals(Units.BLOCK_LEVEL, levelOf(client, 8, 4, 8));
            assertAlike(rig);

            rig.peer(client).setPosition(new Vector3d(20_000, 5, 8));
            settle(rig);
            assertEquals(List.of(), world(client).snapshot().changedChunks());
        }
    }

    @Test
    void aChunkThatChangesWhileItsPlayerIsAwayForAMomentIsCaughtUp() {
        try (NetRig rig = Terrains.rig().start()) {
            Engine client = rig.join();
            world(rig.server()).stamp(ball(8, 4, 8, 1, 0));
            settle(rig);
            rig.peer(client).setPosition(new Vector3d(2000, 5, 8));
            world(rig.server()).stamp(ball(4, 4, 8, 1, 0));
            rig.step();
            rig.peer(client).setPosition(Terrains.HOME);
            assertAlike(rig);
        }
    }

    @Test
    void aSlowLineGetsStateAndNoEndlessLog() {
        try (NetRig rig =
                Terrains.rig()
                        .serverSettings(settings -> settings.maxBitsPerSecond(64e3))
                        .start()) {
            Engine client = rig.join();
            for (int i = 0; i < 3000; i++) {
                world(rig.server()).stamp(ball(8, 4, 8, 0.1, i % 3 + 1));
            }
            assertAlike(rig);
            assertTrue(sent(rig, client) < 4000, "" + sent(rig, client));
        }
    }

    @Test
    void aCorruptedClientIsCountedFoundAndRepaired() {
        try (NetRig rig = Terrains.rig().start()) {
            Engine client = rig.join();
            digAll(world(rig.server()), 30);
            assertAlike(rig);

            // One voxel of a changed chunk, far from its changes, and a chunk that has none.
            Terrains.corrupt(client, ball(0.508, 14.508, 0.508, 0.01, Plain.GOLD));
            Terrains.corrupt(client, ball(-4, 4, 8, 0.5, 0));
            assertEquals(
                    Set.of(FIRST, new ChunkCoord(-1, 0, 0)), Set.copyOf(mismatches(rig, client)));
            long before = sent(rig, client);
            rig.run(6);
            assertEquals(List.of(), mismatches(rig, client));
            assertEquals(1, shared(rig).repairs());
            assertTrue(sent(rig, client) - before < 200);
        }
    }

    @Test
    void aGeneratorThatDiffersInAnEditedBlockIsMendedOnce() {
        try (NetRig rig =
                Terrains.bare()
                        .onServer(engine -> Terrains.stream(engine, new Plain(0).stream()))
                        .onClient(
                                engine ->
                                        Terrains.stream(
                                                engine,
                                                new ChunkStreamer(
                                                        new Speck(new Plain(0)), Plain.config())))
                        .start()) {
            Engine client = rig.join();
            world(rig.server()).stamp(ball(8.2, 3.9, 8.2, 0.1, 0));
            settle(rig);
            rig.run(8);
            assertEquals(List.of(), mismatches(rig, client));
            assertEquals(1, shared(rig).repairs());
        }
    }

    @Test
    void aRecipeTakesThePlaceOfVoxelsAndOneThatFailsIsRepaired() {
        try (NetRig rig = Terrains.rig().start()) {
            Engine good = rig.join();
            Engine bad = rig.join();
            Cause cause = Cause.consequence("recipe");
            rig.serverSession()
                    .replicator(TerrainServer.class)
                    .encodeWith(
                            7,
                            changes -> changes.cause().equals(cause) ? () -> new byte[] {2} : null);
            List<Long> applied = new ArrayList<>();
            var _ = world(good).subscribe(changes -> applied.add(-changes.version()));
            NetRig.session(good)
                    .replicator(TerrainClient.class)
                    .decodeWith(
                            7,
                            (bytes, before) ->
                                    new DecodedChange() {
                                        @Override
                                        public List<VoxelVolume> blocks() {
                                            VolumeBuilder out = before.apply(FIRST).toBuilder();
                                            ball(8, 4, 8, bytes[0], 0).rasterise(out);
                                            return List.of(out.build());
                                        }

                                        @Override
                                        public void applied(long version) {
                                            applied.add(version);
                                        }
                                    });
            world(rig.server()).submit(Edit.stamp(ball(8, 4, 8, 2, 0)).because(cause));
            settle(rig);
            assertEquals(List.of(world(good).version(), -world(good).version()), applied);
            assertEquals(List.of(), mismatches(rig, good));
            assertEquals(List.of(), mismatches(rig, bad));
            assertEquals(1, shared(rig).repairs());
        }
    }

    @Test
    void aSceneIsSentToAClientThatLacksItAndComparedWithOneThatHasIt() {
        Function<Boolean, VoxelScene> level =
                built -> {
                    var scene = new VoxelScene(Plain.PALETTE, 8, 1, 1);
                    if (built) {
                        scene.fillBox(new Vector3i(), new Vector3i(8192, 128, 1024), Plain.ROCK);
                        scene.stamp(ball(8, 4, 8, 3, Plain.BRICK));
                    }
                    return scene;
                };
        try (NetRig rig =
                Terrains.bare()
                        .onServer(engine -> engine.terrain().set(level.apply(true)))
                        .start()) {
            world(rig.server()).stamp(ball(2, 2, 2, 0.2, Plain.GOLD));
            Engine empty = rig.newClient();
            empty.resource(ClientTerrain.class).setFactory(_ -> level.apply(false));
            Engine built = rig.newClient();
            built.terrain().set(level.apply(true));
            NetRig.session(empty).connect(rig.player("Empty").build());
            NetRig.session(built).connect(rig.player("Built").build());
            rig.awaitPlaying(empty);
            rig.awaitPlaying(built);
            settle(rig);
            assertTrue(sent(rig, built) < sent(rig, empty) / 10);
            assertEquals(Units.BLOCK_LEVEL, levelOf(empty, 120, 1, 8));
            assertEquals(Plain.ROCK, at(empty, 120, 1, 8));

            world(empty)
                    .fillBox(new Vector3i(1024, 0, 0), new Vector3i(1100, 200, 100), Palette.AIR);
            world(rig.server())
                    .fillBox(new Vector3i(7168, 0, 0), new Vector3i(8192, 128, 1024), Palette.AIR);
            rig.run(5);
            assertAlike(rig);
            assertEquals(0, at(empty, 120, 1, 8));
            assertEquals(0, at(built, 120, 1, 8));
        }
    }

    @Test
    void aWorldOfMetreCubesIsSentInFullAsFarAsItIsSeen() {
        try (NetRig rig =
                Terrains.bare()
                        .onEach(
                                engine ->
                                        Terrains.stream(
                                                engine, new Plain(0, 6, Plain.PALETTE).stream()))
                        .start()) {
            world(rig.server()).stamp(ball(8, 4, 8, 3, 0));
            Engine client = rig.join();
            world(client).setVoxel(600, 600, 600, Plain.GOLD);
            world(client).stamp(ball(14, 4, 8, 3, Plain.BRICK));
            world(rig.server()).setVoxel(64_000, 600, 600, Plain.GOLD);
            assertAlike(rig);
            assertEquals(Plain.GOLD, at(rig.server(), 9.9, 9.9, 9.9));
            assertEquals(Plain.GOLD, at(client, 1000.5, 9.9, 9.9));
        }
    }

    @Test
    void clientsFollowAQuickLoadAndOtherTerrain() {
        try (NetRig rig =
                Terrains.bare()
                        .conditions(Terrains.SLOW)
                        .onServer(Terrains::openSave)
                        .onClient(
                                engine ->
                                        engine.resource(ClientTerrain.class)
                                                .setFactory(
                                                        remote ->
                                                                new Plain(remote.seed()).stream()))
                        .start()) {
            Engine client = rig.join();
            VoxelWorld first = world(client);
            List<EditRefusal> refusals = Terrains.refusals(client);
            world(rig.server()).stamp(ball(8, 4, 8, 1, 0));
            var _ = rig.server().resource(QuickSaves.class).save("slot").join();
            world(client).stamp(ball(4, 4, 4, 1, 0));
            world(client).stamp(ball(-4, 4, 4, 1, 0));
            settle(rig);

            world(client).stamp(ball(12, 4, 12, 1, 0));
            var _ = rig.server().resource(QuickSaves.class).load("slot");
            assertAlike(rig);
            assertEquals(first, world(client));
            assertEquals(List.of(EditRefusal.NOT_CONNECTED), refusals);
            assertEquals(0, at(client, 8, 3.5, 8));
            assertEquals(Plain.ROCK, at(client, 4, 3.5, 4));

            rig.server().terrain().set(new Plain(3).stream()).stamp(ball(4, 4, 4, 1, Plain.GOLD));
            assertAlike(rig);
            assertTrue(first.isClosed());
            assertEquals(Plain.ROCK, at(client, 8, 4.7, 8));
        }
    }

    @Test
    void otherTerrainIsRefusedWithTheCause() {
        List<String> joined = new ArrayList<>();
        Palette swapped = Palette.of(Plain.PALETTE.materials().reversed());
        Map<Supplier<VoxelWorld>, String> causes =
                Map.of(
                        () -> new Plain(1).stream(),
                                "has the seed 0, and this game's terrain has the seed 1",
                        () -> new Plain(0, 0, swapped).stream(),
                                "differ at the id 1, where one has 'rock'",
                        () -> new Plain(0, 3, Plain.PALETTE).stream(), "finest level 0",
                        () -> new ChunkStreamer(new Empty(Plain.PALETTE), Plain.config()),
                                "makes other ground",
                        () -> new VoxelScene(Plain.PALETTE, 1, 2, 3),
                                "a scene of 1 x 2 x 3 chunks");
        try (NetRig rig =
                Terrains.bare()
                        .onServer(engine -> engine.terrain().set(new Plain(0).stream()))
                        .start()) {
            var _ = rig.serverSession().onJoin(player -> joined.add(player.name()));
            causes.forEach(
                    (terrain, cause) -> {
                        Engine client = rig.connect();
                        client.terrain().set(terrain.get());
                        Disconnect why = rig.awaitDisconnect(client);
                        assertEquals(Disconnect.Reason.INCOMPATIBLE, why.reason());
                        assertTrue(why.message().contains(cause), why::message);
                        assertFalse(world(client).isReplica());
                    });
            assertEquals(List.of(), joined);

            // What a factory makes is known only after the welcome.
            Engine client = rig.connect();
            client.resource(ClientTerrain.class).setFactory(_ -> new Plain(2).stream());
            assertTrue(rig.awaitDisconnect(client).message().contains("has the seed 2"));
        }
    }

    @Test
    void aPlayersOwnSaveGetsNothingOfTheServersWorld() {
        ChunkStore save = ChunkStore.inMemory();
        var full = new AtomicBoolean();
        var durable =
                (ChunkStore)
                        Proxy.newProxyInstance(
                                getClass().getClassLoader(),
                                new Class<?>[] {ChunkStore.class},
                                (_, method, arguments) -> {
                                    if (method.getName().equals("write") && full.get()) {
                                        throw new UncheckedIOException(
                                                new IOException("The disk is full"));
                                    }
                                    return method.getName().equals("isDurable")
                                            ? true
                                            : method.invoke(save, arguments);
                                });
        try (NetRig rig = Terrains.rig().start()) {
            Engine client = rig.connect();
            ChunkStreamer own =
                    client.terrain().set(new ChunkStreamer(new Plain(0), Plain.config(), durable));
            var _ = own.saver().onFailure(_ -> {});
            full.set(true);
            own.stamp(ball(-8, 4, 8, 1, Plain.GOLD));
            world(rig.server()).stamp(ball(8, 4, 8, 1, 0));
            Disconnect why = rig.awaitDisconnect(client);
            full.set(false);
            assertEquals(Disconnect.Reason.FAILED, why.reason());
            assertTrue(why.message().contains("The disk is full"), why::message);
            assertEquals(own, world(client));
            assertFalse(own.isReplica());

            NetRig.session(client).connect(rig.player("Again").build());
            rig.awaitPlaying(client);
            assertAlike(rig);
        }
        assertEquals(Set.of(new ChunkCoord(-1, 0, 0)), save.chunks());
    }

    @Test
    void norDoesThatOfAScene() {
        ChunkStore save = ChunkStore.inMemory();
        try (var own = new VoxelScene(Plain.PALETTE, 2, 1, 1)) {
            own.stamp(ball(24, 4, 8, 0.3, Plain.GOLD));
            own.save(save);
        }
        try (NetRig rig =
                Terrains.bare()
                        .onServer(
                                engine ->
                                        engine.terrain()
                                                .set(new VoxelScene(Plain.PALETTE, 2, 1, 1)))
                        .onClient(engine -> engine.terrain().open(save, VoxelScene::load))
                        .start()) {
            world(rig.server()).stamp(ball(8, 4, 8, 0.3, Plain.BRICK));
            Engine client = rig.join();
            assertAlike(rig);
            var scene = (VoxelScene) world(client);
            QuickSaves quick = client.resource(QuickSaves.class);
            assertThrows(IllegalStateException.class, () -> quick.save("slot").join());
            assertThrows(IllegalStateException.class, () -> scene.save(save));
            assertThrows(
                    IllegalStateException.class,
                    () -> scene.saveInBackground(save, Map.of()).join());
            assertEquals(Set.of(new ChunkCoord(1, 0, 0)), save.chunks());
        }
    }

    /** A plain with one voxel of gold. */
    private record Speck(Plain plain) implements TerrainSource {
        @Override
        public Palette palette() {
            return plain.palette();
        }

        @Override
        public void generate(VolumeBuilder out) {
            plain.generate(out);
            if (out.region().level() == 0) {
                out.set(570, 200, 570, Plain.GOLD);
            }
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return plain.columnBand(columns);
        }
    }

    private record Empty(Palette palette) implements TerrainSource {
        @Override
        public void generate(VolumeBuilder out) {}

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(0, 0);
        }
    }
}

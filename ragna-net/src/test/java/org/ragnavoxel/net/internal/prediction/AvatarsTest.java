package org.ragnavoxel.net.internal.prediction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.testing.Playground.avatar;
import static org.ragnavoxel.net.testing.Playground.avatarOnServer;
import static org.ragnavoxel.net.testing.Playground.legs;
import static org.ragnavoxel.net.testing.Playground.place;
import static org.ragnavoxel.net.testing.Playground.replica;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.animation.AnimationClip;
import org.ragnavoxel.animation.AnimationPlayer;
import org.ragnavoxel.animation.Bone;
import org.ragnavoxel.animation.Rig;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.GlobalName;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.EntitySettings;
import org.ragnavoxel.net.Identity;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.NetEntities;
import org.ragnavoxel.net.PlayerView;
import org.ragnavoxel.net.ServerSettings;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.net.testing.Playground;
import org.ragnavoxel.net.testing.Playground.Health;
import org.ragnavoxel.net.testing.Playground.Shot;
import org.ragnavoxel.net.testing.Playground.Target;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.RayHit;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.ChunkStore;

class AvatarsTest {
    /** Returns a store that counts as durable, and can be opened again after closing. */
    @SuppressWarnings("ReferenceEquality") // It is the equals of the proxy.
    private static ChunkStore lastingStore() {
        ChunkStore disk = ChunkStore.inMemory();
        return (ChunkStore)
                Proxy.newProxyInstance(
                        AvatarsTest.class.getClassLoader(),
                        new Class<?>[] {ChunkStore.class},
                        (proxy, method, arguments) ->
                                switch (method.getName()) {
                                    case "close" -> null;
                                    case "isDurable" -> true;
                                    case "equals" -> proxy == arguments[0];
                                    default -> method.invoke(disk, arguments);
                                });
    }

    @Test
    void anAvatarAndWhatItLeftOutlastLeavingAndARestart(@TempDir Path folder) {
        ChunkStore kept = lastingStore();
        try (NetRig rig =
                Playground.withAvatars(() -> kept)
                        .serverSettings(settings -> settings.folder(folder))
                        .start()) {
            ClientSettings ada = rig.player("Ada").build();
            Engine client = rig.newClient();
            NetRig.session(client).connect(ada);
            rig.awaitPlaying(client);
            World world = rig.server().world();
            Entity real = avatarOnServer(rig, client);
            world.add(real, new Health(42));
            world.setParent(
                    world.create(LocalTransform.at(0, 1, 0), new PointLight(0xFFFFFF, 1, 3)), real);
            world.create(Transform.at(9, 2, 9), new Target(real));
            legs(client).move(new Vector3d(0, 0, 2));
            rig.run(1);
            legs(client).move(new Vector3d());
            rig.run(1);
            Vector3d left = place(rig.server(), real);

            NetRig.session(client).disconnect();
            rig.run(0.5);
            assertEquals(
                    0, world.query(Health.class).count() + world.query(PointLight.class).count());
            rig.until(() -> !world.alive(real));
            for (int round = 0; round < 3; round++) {
                if (round > 0) {
                    rig.restartServer();
                }
                if (round == 2) {
                    rig.run(0.2);
                    assertEquals(0, rig.server().world().query(Avatar.class).count());
                }
                NetRig.session(client).disconnect();
                NetRig.session(client).connect(ada);
                rig.awaitPlaying(client);
                rig.run(0.5);
                World there = client.world();
                assertEquals(new Health(42), there.get(avatar(client), Health.class));
                assertEquals(0, left.distance(place(client, avatar(client))), 1e-3);
                assertTrue(there.has(there.children(avatar(client)).getFirst(), PointLight.class));
                assertEquals(
                        List.of(new Target(avatar(client))),
                        there.query(Target.class).entities().stream()
                                .map(each -> there.get(each, Target.class))
                                .toList());
                if (round == 1) {
                    NetRig.session(client).disconnect();
                    rig.run(0.2);
                    NetRig.session(client).connect(ada);
                    rig.awaitPlaying(client);
                }
            }

            for (double x : new double[] {3000, 6}) {
                rig.server().world().set(avatarOnServer(rig, client), Transform.at(x, 2.05, 8));
                rig.run(1);
                assertEquals(x == 6 ? 1 : 0, rig.server().world().query(Target.class).count());
                assertEquals(x == 6 ? 1 : 0, client.world().query(Target.class).count());
            }
            rig.server().resource(Avatars.class).respawn(rig.peer(client));
            rig.run(0.5);
            assertFalse(client.world().has(avatar(client), Health.class));
        }
    }

    @Test
    void absentPlayersLeaveTheMemoryAndShareTheBytesOfTheirModels() {
        ChunkStore store = lastingStore();
        try (NetRig rig = Playground.withAvatars(() -> store).start()) {
            World world = rig.server().world();
            var random = new Random(1);
            var cells =
                    new VolumeBuilder(Playground.PALETTE, Region.cube(0, 0, 0, 0, 64))
                            .map(0, 0, 0, 64, 64, 64, (_, _, _, _) -> random.nextInt(2))
                            .build();
            var look = VoxelObject.of(ObjectModel.of(cells, new Vector3d()));
            SavedEntities saved = SavedEntities.of(world);
            Entity last = Entity.NONE;
            for (int i = 0; i < 100; i++) {
                Transform at = Transform.at(i, 2, 0);
                last = saved.global("absent " + i, () -> world.create(at, look));
                saved.stow(last);
            }
            rig.server().resource(ChunkStreamer.class).saver().flush();
            long bytes =
                    store.recordKeys().stream()
                            .mapToLong(
                                    key ->
                                            store.readRecord(key.kind(), key.coord())
                                                    .orElseThrow()
                                                    .length)
                            .sum();
            assertTrue(bytes < 3L * cells.toBytes().length, bytes + " bytes");
            rig.until(() -> world.query(GlobalName.class).count() == 0);
            assertTrue(saved.findGlobal("absent 7").isPresent());
            rig.server().resource(ChunkStreamer.class).saver().flush();
            rig.until(() -> saved.preloadStowed("absent 8"));
            assertTrue(saved.findGlobal("absent 8").isPresent());
            assertTrue(saved.findGlobal("absent 9").isPresent());
            assertEquals(3, world.query(GlobalName.class).count());
            assertTrue(saved.unstow(last));
            assertEquals(look, world.get(last, VoxelObject.class));
        }
    }

    @Test
    void theHostHasAnAvatarLikeTheOthers() {
        try (NetRig rig =
                Playground.withAvatars()
                        .serverSettings(settings -> settings.host("Host"))
                        .start()) {
            Engine client = rig.join();
            Engine host = rig.server();
            legs(host).move(new Vector3d(0, 0, 2));
            rig.run(1);
            legs(host).move(new Vector3d());
            rig.run(1);
            assertTrue(place(host, avatar(host)).z > 9.5);
            assertEquals(place(host, avatar(host)), place(client, replica(client, avatar(host))));
            rig.serverSession().stop();
            assertEquals(0, host.world().query(Avatar.class).count());
        }
    }

    @Test
    void aHostWhoPlaysAloneKeepsTheirAvatarAndHasNoSocket() {
        try (NetRig rig =
                Playground.withAvatars()
                        .serverSettings(settings -> settings.host("Host"))
                        .start()) {
            Engine host = rig.server();
            legs(host).move(new Vector3d(0, 0, 2));
            rig.run(1);
            Vector3d reached = place(host, avatar(host));
            rig.serverSession().stop();
            rig.serverSession().listen(ServerSettings.alone("Ada"));
            assertEquals(reached, place(host, avatar(host)));
            assertEquals("Ada", host.world().get(avatar(host), Avatar.class).name());
            assertTrue(rig.serverSession().isAlone());
            assertThrows(IllegalStateException.class, rig.serverSession()::address);
            rig.run(0.1);
        }
    }

    @Test
    void aQuickLoadPutsThePlayersBack() {
        try (NetRig rig = Playground.withAvatars().start()) {
            Engine client = rig.join();
            rig.run(1);
            Vector3d saved = place(client, avatar(client));
            QuickSaves saves = rig.server().resource(QuickSaves.class);
            var _ = saves.save("quick");
            rig.step();
            Engine later = rig.join();
            legs(client).move(new Vector3d(0, 0, 3));
            rig.run(1);
            legs(client).move(new Vector3d());
            rig.run(0.5);
            saves.load("quick");
            rig.run(3);
            assertEquals(0, saved.distance(place(client, avatar(client))), 1e-3);
            assertEquals(
                    place(rig.server(), avatarOnServer(rig, later)), place(later, avatar(later)));
            assertEquals(2, client.world().query(Avatar.class).count());
        }
    }

    @Test
    void playersWhoComeAndGoAroundQuickLoadsHaveOneAvatarAsItWasSaved() {
        for (int seed = 0; seed < Integer.getInteger("ragna.sessions", 1); seed++) {
            comeAndGoAroundQuickLoads(new Random(seed));
        }
    }

    private static void comeAndGoAroundQuickLoads(Random random) {
        try (NetRig rig = Playground.withAvatars(AvatarsTest::lastingStore).start()) {
            World world = rig.server().world();
            QuickSaves saves = rig.server().resource(QuickSaves.class);
            Engine client = rig.newClient();
            ClientSettings ada = rig.player("Ada").temporary(Identity.generate()).build();
            int visits = 0;
            int savedVisits = 0;
            var _ = saves.save("quick").join();
            for (int round = 0; round < 16; round++) {
                NetRig.session(client).connect(ada);
                for (int step = random.nextInt(4); step > 0; step--) {
                    rig.step();
                }
                if (random.nextInt(4) == 0) {
                    saves.load("quick");
                    visits = savedVisits;
                }
                rig.awaitPlaying(client);
                rig.step();
                Entity real = avatarOnServer(rig, client);
                assertEquals(
                        visits,
                        world.has(real, Health.class) ? world.get(real, Health.class).points() : 0);
                assertEquals(1, world.query(GlobalName.class).count());
                world.add(real, new Health(++visits));

                NetRig.session(client).disconnect();
                for (int step = random.nextInt(3); step > 0; step--) {
                    rig.step();
                }
                if (round % 8 == 2) {
                    rig.until(() -> !world.alive(real));
                }
                if (random.nextBoolean()) {
                    var _ = saves.save("quick").join();
                    savedVisits = visits;
                } else if (random.nextBoolean()) {
                    saves.load("quick");
                    visits = savedVisits;
                }
            }
        }
    }

    @Test
    void aBodyWithRarePosesIsHitWhereItIsShown() {
        try (NetRig rig = Playground.bare().start()) {
            World world = rig.server().world();
            rig.server()
                    .resource(NetEntities.class)
                    .configure(
                            EntitySettings.DEFAULT
                                    .withPoses(15, 18_000)
                                    .withShotOffsetMetres(Double.POSITIVE_INFINITY));
            List<Entity> balls =
                    IntStream.range(0, 120)
                            .mapToObj(
                                    i ->
                                            world.create(
                                                    Transform.at(0, Math.floorDiv(i, 10), i % 10),
                                                    RigidBody.builder(Collider.sphere(0.25))
                                                            .kinematic(true)
                                                            .build()))
                            .toList();
            Engine client = rig.join();
            rig.server()
                    .fixedSystems()
                    .add(
                            "move",
                            Stage.UPDATE,
                            (_, seconds) ->
                                    balls.forEach(
                                            ball ->
                                                    world.set(
                                                            ball,
                                                            Transform.at(
                                                                    place(rig.server(), ball)
                                                                            .add(
                                                                                    3 * seconds,
                                                                                    0,
                                                                                    0)))));
            rig.run(5);
            PlayerView view =
                    rig.server()
                            .resource(Avatars.class)
                            .asSeenBy(
                                    rig.peer(client),
                                    client.resource(LocalPlayer.class).viewSeconds());
            double atViewTime =
                    place(rig.server(), balls.getFirst()).x
                            - 3
                                    * (rig.serverSession().tick() * NetRig.TICK_SECONDS
                                            - view.seconds());
            long late =
                    balls.stream()
                            .filter(
                                    ball ->
                                            place(client, replica(client, ball)).x
                                                    < atViewTime - 0.3)
                            .count();
            assertTrue(late > 30, late + " would be missed at the view's time");
            for (Entity ball : balls) {
                Vector3d shown = place(client, replica(client, ball));

                assertEquals(
                        Optional.of(ball),
                        view.raycast(shown.add(0, 0.5, 0), new Vector3d(0, -1, 0), 0.6)
                                .flatMap(RayHit::entity));
            }
        }
    }

    @Test
    void aShotHitsWhatTheShooterSaw() {
        try (NetRig rig = Playground.withAvatars().conditions(Playground.BAD).start()) {
            Engine shooter = rig.join();
            World world = rig.server().world();
            Avatars avatars = rig.server().resource(Avatars.class);
            Entity runner = world.create(Transform.at(0, 2.05, 2), CharacterController.person());
            Entity ball =
                    world.create(
                            Transform.at(0, 5, 14),
                            RigidBody.builder(Collider.sphere(0.15)).kinematic(true).build());
            Entity figure =
                    Rig.builder()
                            .bone(
                                    "hand",
                                    Rig.ROOT,
                                    LocalTransform.at(0, 0, 0),
                                    Playground.cube(0.3))
                            .clip(
                                    AnimationClip.builder("wave", 2)
                                            .position("hand", 0, 0, 0, 0)
                                            .position("hand", 1, 0, 3, 0)
                                            .position("hand", 2, 0, 0, 0)
                                            .build())
                            .build()
                            .spawn(world, Transform.at(12, 3, 8));
            world.ref(figure, AnimationPlayer.class).play("wave");
            rig.server()
                    .fixedSystems()
                    .add(
                            "move",
                            Stage.UPDATE,
                            (_, _) -> {
                                double time = rig.server().time().elapsedSeconds();
                                world.get(runner, CharacterController.class)
                                        .move(new Vector3d(time % 4 < 2 ? 5 : -5, 0, 0));
                                world.set(ball, Transform.at(6 + 4 * Math.sin(time), 5, 14));
                            });
            List<Boolean> rewound = new ArrayList<>();
            List<Boolean> present = new ArrayList<>();
            var _ =
                    rig.serverSession()
                            .messages()
                            .on(
                                    Shot.class,
                                    (player, shot) -> {
                                        Optional<Entity> meant = Optional.of(shot.meant());
                                        PlayerView view = avatars.asSeenBy(player, shot.seen());
                                        rewound.add(
                                                view.raycast(shot.origin(), shot.direction(), 50)
                                                                .flatMap(RayHit::entity)
                                                                .equals(meant)
                                                        && view.sweep(
                                                                        Collider.sphere(0.02),
                                                                        Transform.at(shot.origin()),
                                                                        shot.direction(),
                                                                        50)
                                                                .flatMap(RayHit::entity)
                                                                .equals(meant));
                                        present.add(
                                                avatars.asSeenBy(player, Double.NaN)
                                                        .raycast(
                                                                shot.origin(), shot.direction(), 50)
                                                        .flatMap(RayHit::entity)
                                                        .equals(meant));
                                    });
            rig.run(2);
            List<Entity> targets =
                    List.of(runner, ball, Bone.find(world, figure, "hand").orElseThrow());
            Vector3d eye = place(shooter, avatar(shooter)).add(0, 1.6, 0);
            for (int i = 0; i < 60; i++) {
                Entity target = replica(shooter, targets.get(i % 3));
                Vector3d aim = place(shooter, target).add(0, i % 3 == 0 ? 1 : 0, 0).sub(eye);
                NetRig.session(shooter)
                        .messages()
                        .send(
                                new Shot(
                                        eye,
                                        aim,
                                        shooter.resource(LocalPlayer.class).viewSeconds(),
                                        target));
                rig.run(0.1);
            }
            rig.until(() -> rewound.size() == 60);
            System.out.printf(
                    "Of 60 shots %d hit, and %d without rewinding%n",
                    Collections.frequency(rewound, true), Collections.frequency(present, true));
            assertEquals(60, Collections.frequency(rewound, true));
            assertTrue(Collections.frequency(present, true) < 20);

            Entity ducker = world.create(Transform.at(3, 2.05, 8), CharacterController.person());
            rig.run(1);
            double standing = rig.serverSession().tick() * NetRig.TICK_SECONDS;
            world.get(ducker, CharacterController.class).crouch(true);
            rig.run(0.2);
            for (double seen : new double[] {standing, standing + 0.2}) {
                assertEquals(
                        seen == standing,
                        avatars.asSeenBy(rig.peer(shooter), seen)
                                .raycast(eye, new Vector3d(-1, 0, 0), 5)
                                .isPresent());
            }

            double now = rig.serverSession().tick() * NetRig.TICK_SECONDS;
            assertEquals(now - 0.7, avatars.asSeenBy(rig.peer(shooter), 0).seconds(), 0.051);
            Playground.fill(rig, 7, 2, 5, 7.25, 9, 11, Playground.ROCK);
            rig.run(0.2);
            PlayerView view = avatars.asSeenBy(rig.peer(shooter), now);
            var down = new Vector3d(0, -1, 0);
            assertEquals(
                    1, view.raycast(eye, new Vector3d(1, 0, 0), 50).orElseThrow().distance(), 0.01);
            assertTrue(view.raycast(eye.add(-1.5, 0, 0, new Vector3d()), down, 50).isPresent());
            assertTrue(
                    view.raycast(eye.add(1.5, 0, 0, new Vector3d()), down, 50).isEmpty(),
                    "behind the wall");
            assertTrue(
                    view.raycast(eye.add(-5, 0, 0, new Vector3d()), down, 50).isEmpty(), "too far");
            assertTrue(view.raycast(eye, new Vector3d(), 50).isEmpty());
        }
    }
}

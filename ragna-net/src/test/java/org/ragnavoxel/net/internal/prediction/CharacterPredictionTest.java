package org.ragnavoxel.net.internal.prediction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.testing.Playground.avatar;
import static org.ragnavoxel.net.testing.Playground.avatarOnServer;
import static org.ragnavoxel.net.testing.Playground.legs;
import static org.ragnavoxel.net.testing.Playground.place;
import static org.ragnavoxel.net.testing.Playground.replica;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.Avatar;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.MovementLimits;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.PredictionStats;
import org.ragnavoxel.net.internal.entities.ServerEntities;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.testing.Mutations;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.net.testing.Playground;
import org.ragnavoxel.net.testing.Playground.Aim;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.CharacterInput;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

class CharacterPredictionTest {
    @Test
    void walkingJumpingAndSwimmingNeedNoCorrection() {
        for (NetworkConditions line :
                List.of(NetworkConditions.PERFECT.withDelaySeconds(0.075), Playground.BAD)) {
            try (NetRig rig = Playground.withAvatars().conditions(line).start()) {
                Engine client = settled(rig);
                Playground.fill(rig, 8, 2, 4, 9, 2.25, 12, Playground.ROCK);
                Playground.fill(rig, 3, 0.25, 9, 8, 2, 12, Playground.WATER);
                rig.run(1.5);
                PredictionStats before = client.resource(LocalPlayer.class).predictionStats();
                var random = new SplittableRandom(4);
                Set<Integer> states = new HashSet<>();
                client.fixedSystems()
                        .add(
                                "steer",
                                Stage.UPDATE,
                                (_, _) -> {
                                    double time = client.time().elapsedSeconds();
                                    legs(client)
                                            .move(
                                                    new Vector3d(
                                                                    7 + 3 * Math.sin(time),
                                                                    2,
                                                                    8.5 + 2.5 * Math.cos(time))
                                                            .sub(place(client, avatar(client)))
                                                            .mul(2, 0, 2))
                                            .crouch(time % 5 < 1);
                                    if (random.nextInt(150) == 0) {
                                        legs(client).jump(1.2);
                                    }
                                    states.add(legs(client).state().flags());
                                });
                rig.run(20);
                PredictionStats after = client.resource(LocalPlayer.class).predictionStats();
                System.out.println("A character: " + before + ", then " + after);
                assertEquals(before, after);
                assertTrue(states.containsAll(List.of(0, 1, 2, 9)), states.toString());
                client.fixedSystems().remove("steer");
                legs(client).move(new Vector3d());
                rig.run(4);
                assertEquals(
                        0,
                        place(rig.server(), avatarOnServer(rig, client))
                                .distance(place(client, avatar(client))),
                        0.01);
            }
        }
    }

    @Test
    void stepsForWhichTheServerLacksGroundAreTakenLater() {
        try (NetRig rig = Playground.withAvatars().start()) {
            Engine server = rig.server();
            CharacterController legs = CharacterController.person();
            Entity walker =
                    server.world()
                            .create(
                                    Transform.at(500, 2, 8),
                                    legs.pace(
                                            Collections.nCopies(
                                                    6,
                                                    new CharacterInput(
                                                            new Vector3d(0.5, 0, 0),
                                                            0,
                                                            false,
                                                            true)),
                                            0.1));
            server.frame(NetRig.TICK_SECONDS);
            assertEquals(6, legs.stepsLeft());
            rig.run(0.5);
            assertEquals(0, legs.stepsLeft());
            assertEquals(500.3, place(server, walker).x, 0.01);
        }
    }

    @Test
    void aPushOnTheServerIsEasedInAndATeleportIsNot() {
        try (NetRig rig = Playground.withAvatars().conditions(Playground.BAD).start()) {
            Engine client = settled(rig);
            World world = rig.server().world();
            Entity real = avatarOnServer(rig, client);
            world.set(real, Transform.at(place(rig.server(), real).add(1, 0, 0)));
            double longest = 0;
            for (int tick = 0; tick < 60; tick++) {
                Vector3d before = place(client, avatar(client));
                rig.step();
                longest = Math.max(longest, before.distance(place(client, avatar(client))));
            }
            assertTrue(longest > 0.05 && longest < 0.35, longest + " m in a tick");
            assertEquals(place(rig.server(), real), place(client, avatar(client)));

            world.set(real, Transform.at(5000, 2.5, 0));
            rig.run(3);
            assertEquals(2, place(client, avatar(client)).y, 0.05);
            assertEquals(place(rig.server(), real), place(client, avatar(client)));

            client.world().set(avatar(client), Transform.at(5008, 2, 0));
            rig.run(2);
            assertEquals(5000, place(rig.server(), real).x, 1e-6);
            assertEquals(place(rig.server(), real), place(client, avatar(client)));
        }
    }

    @Test
    void theLimitsHoldAndTheFilterHasTheLastWord() {
        try (NetRig rig = Playground.withAvatars().start()) {
            Engine client = settled(rig);
            Entity real = avatarOnServer(rig, client);
            client.fixedSystems()
                    .add(
                            "steer",
                            Stage.UPDATE,
                            (_, _) -> legs(client).move(new Vector3d(0, 0, 16)).fly(true));
            assertEquals(10, speed(rig, real).z, 0.4);

            rig.server().world().set(real, new MovementLimits(3, 0, true));
            client.fixedSystems().remove("steer");
            client.fixedSystems()
                    .add(
                            "steer",
                            Stage.UPDATE,
                            (_, _) -> legs(client).move(new Vector3d(0, 5, 0)).fly(true));
            assertEquals(3, speed(rig, real).y, 0.15);
            rig.server().resource(Avatars.class).filterInput((_, asked, _) -> asked);
            assertEquals(5, speed(rig, real).y, 0.2);

            client.setPaused(true);
            rig.server().world().set(real, MovementLimits.DEFAULT);
            rig.run(4);
            assertEquals(2, place(rig.server(), real).y, 0.05);

            client.fixedSystems().remove("steer");
            client.setPaused(false);
            client.world().add(avatar(client), new Aim(Float.NaN));
            assertEquals(Disconnect.Reason.MALFORMED, rig.awaitDisconnect(client).reason());
        }
    }

    @Test
    void othersAreSeenAndBarTheWayWithinThirtyKilobits() {
        try (NetRig rig = Playground.withAvatars().conditions(Playground.BAD).start()) {
            Engine me = rig.join();
            Engine other = settled(rig);
            Entity seen = replica(me, avatarOnServer(rig, other));
            other.world().add(avatar(other), new Aim(0.5f));
            legs(other).crouch(true);
            legs(me).move(new Vector3d(2, 0, 0));
            rig.run(1);
            assertEquals(8 - 0.6, place(me, avatar(me)).x, 0.1);
            assertEquals(new Aim(0.5f), me.world().get(seen, Aim.class));
            assertTrue(me.world().get(seen, CharacterController.class).isCrouching());
            assertEquals(rig.peer(other).name(), me.world().get(seen, Avatar.class).name());

            World world = rig.server().world();
            List<Entity> crowd =
                    IntStream.range(0, 6)
                            .mapToObj(
                                    i ->
                                            world.create(
                                                    Transform.at(2 * i, 2.05, 14),
                                                    CharacterController.person()))
                            .toList();
            rig.server()
                    .fixedSystems()
                    .add(
                            "crowd",
                            Stage.UPDATE,
                            (_, _) -> crowd.forEach(each -> circle(rig.server(), each)));
            List.of(me, other)
                    .forEach(
                            client ->
                                    client.fixedSystems()
                                            .add(
                                                    "steer",
                                                    Stage.UPDATE,
                                                    (_, _) -> circle(client, avatar(client))));
            rig.run(2);
            long before = NetRig.session(me).stats().receivedBytes();
            rig.run(5);
            double kilobits = (NetRig.session(me).stats().receivedBytes() - before) * 8e-3 / 5;
            System.out.printf("Walking among seven: %.1f kbit/s%n", kilobits);
            assertTrue(kilobits < 30, kilobits + " kbit/s");
            assertEquals(
                    4, me.world().get(seen, CharacterController.class).velocity().length(), 0.3);
        }
    }

    @Test
    void aRiderKeepsToItsPlatformAlsoOverAJump() {
        try (NetRig rig = Playground.withAvatars().conditions(Playground.BAD).start()) {
            Engine client = settled(rig);
            World world = rig.server().world();
            Entity deck =
                    world.create(
                            Transform.at(6, 3, 8),
                            RigidBody.builder(Collider.box(6, 0.4, 6)).kinematic(true).build());
            world.set(avatarOnServer(rig, client), Transform.at(6, 3.25, 8));
            rig.run(1.5);
            rig.server()
                    .fixedSystems()
                    .add(
                            "sail",
                            Stage.UPDATE,
                            (_, seconds) ->
                                    world.set(
                                            deck,
                                            Transform.at(
                                                    place(rig.server(), deck)
                                                            .add(2 * seconds, 0, 0))));
            rig.run(1.5);
            Supplier<Vector3d> aboard =
                    () -> place(client, avatar(client)).sub(place(client, replica(client, deck)));
            Vector3d start = aboard.get();
            double furthest = 0;
            for (int tick = 0; tick < 120; tick++) {
                if (tick == 30) {
                    assertTrue(legs(client).jump(1));
                }
                rig.step();
                furthest = Math.max(furthest, Math.abs(aboard.get().x - start.x));
            }
            System.out.printf("A rider strays by %.3f m%n", furthest);
            assertTrue(furthest < 0.15, furthest + " m");
            assertEquals(Optional.of(replica(client, deck)), legs(client).platform());
        }
    }

    @Test
    void aPlayerPushesACrateAndIsThrownByABlast() {
        try (NetRig rig = Playground.withAvatars().conditions(Playground.BAD).start()) {
            Engine client = settled(rig);
            Entity real = avatarOnServer(rig, client);
            Entity crate =
                    rig.server()
                            .world()
                            .create(
                                    Transform.at(7.5, 2.5, 8),
                                    RigidBody.builder(Collider.box(1, 1, 1)).massKg(50).build());
            rig.run(1);
            legs(client).move(new Vector3d(2, 0, 0));
            rig.run(3);
            assertTrue(place(rig.server(), crate).x > 9);
            legs(client).move(new Vector3d());
            rig.run(1);
            Vector3d before = place(client, avatar(client));
            rig.server().resource(Physics.class).blast(before.add(0, 0, 1, new Vector3d()), 0.8);
            rig.run(4);
            System.out.println(
                    "Pushing, and a blast: "
                            + client.resource(LocalPlayer.class).predictionStats());
            assertTrue(place(client, avatar(client)).distance(before) > 0.5);
            assertEquals(
                    0, place(rig.server(), real).distance(place(client, avatar(client))), 1e-3);
        }
    }

    @Test
    void changedInputsAndReportsAreRefusedOrHarmless() {
        try (NetRig rig = Playground.withAvatars().start()) {
            Engine client = settled(rig);
            List<byte[]> inputs = new ArrayList<>();
            List<byte[]> reports = new ArrayList<>();
            rig.network()
                    .setTap(
                            (toServer, lane, bytes) -> {
                                (toServer ? inputs : reports)
                                        .addAll(Playground.frames(lane, bytes, Channel.PREDICTION));
                                return bytes;
                            });
            client.world().add(avatar(client), new Aim(1));
            legs(client).move(new Vector3d(1, 0, 2)).jump(1);
            rig.server()
                    .world()
                    .get(avatarOnServer(rig, client), CharacterController.class)
                    .applyImpulse(new Vector3d(100, 0, 0));
            rig.run(0.3);
            var vehicle =
                    new ByteWriter()
                            .octet(RemoteControl.VEHICLE)
                            .unsigned(1)
                            .unsigned(0)
                            .unsigned(5)
                            .single(0);
            BodyMotion.NONE.write(vehicle);
            reports.add(vehicle.toArray());
            ServerEntities entities = rig.serverSession().replicator(ServerEntities.class);
            assertTrue(
                    Mutations.check(
                                    List.copyOf(inputs),
                                    2000,
                                    in -> {
                                        var control =
                                                new RemoteControl(
                                                        rig.peer(client),
                                                        rig.server().world(),
                                                        entities);
                                        control.receive(in);
                                        control.step(
                                                avatarOnServer(rig, client),
                                                1,
                                                (_, _, allowed) -> allowed);
                                    })
                            > 200);
            ClientPrediction prediction = NetRig.session(client).replicator(ClientPrediction.class);
            assertTrue(
                    Mutations.check(
                                    List.copyOf(reports),
                                    600,
                                    in -> {
                                        prediction.receive(Lane.DATAGRAM, Long.MAX_VALUE, in);
                                        try {
                                            client.frame(1 / 60.0);
                                        } catch (RuntimeException failure) {
                                            throw new AssertionError(failure);
                                        }
                                    })
                            > 100);
        }
    }

    static Engine settled(NetRig rig) {
        Engine client = rig.join();
        rig.run(1.5);
        return client;
    }

    private static void circle(Engine engine, Entity entity) {
        double angle = 2 * engine.time().elapsedSeconds();
        World world = engine.world();
        double side =
                world.has(entity, Avatar.class) ? world.get(entity, Avatar.class).playerId() : 0;
        world.get(entity, CharacterController.class)
                .crouch(false)
                .move(new Vector3d(0, 0, -4).rotateY(side == 1 ? angle : -angle));
        world.set(entity, world.get(entity, Transform.class).withYaw(angle));
    }

    private static Vector3d speed(NetRig rig, Entity entity) {
        rig.run(0.7);
        Vector3d start = place(rig.server(), entity);
        rig.run(1);
        return place(rig.server(), entity).sub(start);
    }
}

package org.ragnavoxel.net.internal.entities;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.testing.Playground.place;
import static org.ragnavoxel.net.testing.Playground.replica;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.internal.session.Channel;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.net.testing.Mutations;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.net.testing.Playground;
import org.ragnavoxel.net.testing.Playground.Health;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.particles.ParticleEffect;
import org.ragnavoxel.particles.ParticleEmitter;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.physics.Vehicle;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

class PoseChannelTest {
    private static final double SECONDS = 6;

    @Test
    void aThousandTumblingPiecesFitTheBudgetAndEndExactlyWhereTheyRest() {
        try (NetRig rig = Playground.bare().conditions(Playground.BAD).start()) {
            World world = rig.server().world();
            List<Entity> pieces =
                    IntStream.range(0, 1000)
                            .mapToObj(i -> world.create(flight(i, 0), new Health(i)))
                            .toList();
            Engine client = rig.join();
            rig.run(1);
            long before = NetRig.session(client).stats().receivedBytes();
            Vector3d[] last = new Vector3d[pieces.size()];
            double longest = 0;
            long halts = 0;
            long steps = 0;
            for (double time = 0; time < SECONDS; time += NetRig.TICK_SECONDS) {
                for (int i = 0; i < last.length; i++) {
                    world.set(pieces.get(i), flight(i, time));
                }
                rig.step();
                for (int i = 0; i < last.length; i++) {
                    Vector3d now = place(client, replica(client, pieces.get(i)));
                    if (time > 1.5) {
                        longest = Math.max(longest, now.distance(last[i]));
                        halts += now.equals(last[i]) ? 1 : 0;
                        steps++;
                    }
                    last[i] = now;
                }
            }
            double kilobits =
                    (NetRig.session(client).stats().receivedBytes() - before) * 8e-3 / SECONDS;
            System.out.printf(
                    "1,000 pieces: %.0f kbit/s, halts in %.2f%% of steps, at most %.1f m/s%n",
                    kilobits, 100.0 * halts / steps, longest / NetRig.TICK_SECONDS);
            assertTrue(kilobits < 400, kilobits + " kbit/s");
            assertTrue(longest / NetRig.TICK_SECONDS < 20, "None is faster than 11 m/s");
            assertTrue(halts < 0.03 * steps, halts + " halts in " + steps);

            rig.run(3);
            for (Entity piece : pieces) {
                assertEquals(
                        world.get(piece, Transform.class),
                        client.world().get(replica(client, piece), Transform.class));
            }
            long written = rig.peer(client).connection().bytesWritten(Channel.ENTITIES);
            rig.run(2);
            assertEquals(written, rig.peer(client).connection().bytesWritten(Channel.ENTITIES));
        }
    }

    @Test
    void playersWhosePosesAreEncodedSideBySideEachSeeAllMove() {
        try (NetRig rig = NetRig.builder().protocol(Playground.PROTOCOL).start()) {
            World world = rig.server().world();
            List<Entity> pieces =
                    IntStream.range(0, 1000)
                            .mapToObj(
                                    i -> world.create(Transform.at(0, i / 100.0, 0), new Health(i)))
                            .toList();
            List<Engine> clients = List.of(rig.join(), rig.join(), rig.join());
            for (int tick = 1; tick <= 60; tick++) {
                for (Entity piece : pieces) {
                    world.set(piece, Transform.at(tick / 30.0, place(rig.server(), piece).y, 0));
                }
                rig.step();
            }
            for (Engine client : clients) {
                for (Entity piece : pieces) {
                    Vector3d shown = place(client, replica(client, piece));
                    assertEquals(1.5, shown.x, 0.5);
                    assertEquals(place(rig.server(), piece).y, shown.y, 0.01);
                }
            }
        }
    }

    @Test
    void oneEntityIsShownWhereItWasAtTheViewsTimeAndATeleportDoesNotSlide() {
        try (NetRig rig =
                Playground.bare()
                        .conditions(NetworkConditions.PERFECT.withDelaySeconds(0.075))
                        .start()) {
            World world = rig.server().world();
            Entity ball = world.create(Transform.at(0, 0, 0), new Health(1));
            Engine client = rig.join();
            rig.run(2);
            long first = rig.serverSession().tick();
            rig.server()
                    .fixedSystems()
                    .add(
                            "move",
                            Stage.UPDATE,
                            (_, _) -> {
                                double time =
                                        (rig.serverSession().tick() - first) * NetRig.TICK_SECONDS;
                                world.set(ball, Transform.at(5 * time, time < 2 ? 0 : 10, 0));
                            });
            for (int tick = 0; tick < 100; tick++) {
                rig.step();
                double seen =
                        client.resource(LocalPlayer.class).viewSeconds()
                                - first * NetRig.TICK_SECONDS;
                Vector3d shown = place(client, replica(client, ball));
                assertTrue(shown.y == 0 || shown.y == 10, "It is at " + shown);
                if (seen > 0.1 && Math.abs(seen - 2) > 0.1) {
                    assertEquals(5 * seen, shown.x, 0.003);
                }
            }
        }
    }

    @Test
    void aProjectileIsShownFromItsStartToItsMarkAndNeverStandsStill() {
        try (NetRig rig =
                Playground.bare()
                        .conditions(NetworkConditions.PERFECT.withDelaySeconds(0.075))
                        .start()) {
            World world = rig.server().world();
            Engine client = rig.join();
            World there = client.world();
            rig.run(2);
            for (int ticks : new int[] {15, 4}) {
                Entity dart = throwDart(world);
                world.setParent(
                        world.create(
                                LocalTransform.at(0, 0, 0), new Playground.Target(Entity.NONE)),
                        dart);
                List<Double> shown = new ArrayList<>();
                double mark = 0;
                for (int tick = 0; tick < ticks + 15; tick++) {
                    if (tick == ticks) {
                        mark = place(rig.server(), dart).x;
                        world.destroy(dart);
                    } else if (tick < ticks) {
                        world.set(dart, new Health(tick));
                    }
                    rig.step();
                    there.query(Health.class)
                            .entities()
                            .forEach(copy -> shown.add(place(client, copy).x));
                    assertEquals(
                            there.query(Health.class).count(),
                            there.query(Playground.Target.class).count());
                }
                // It flies 1 m in a tick, and is looked at once in each.
                assertEquals(ticks, shown.size(), 1, shown::toString);
                assertEquals(0, shown.getFirst(), 1.1, shown::toString);
                assertEquals(mark, shown.getLast(), 0.1, shown::toString);
                assertEquals(0, there.query(Health.class).count());
            }
        }
    }

    @Test
    void aProjectileThatAMessageNamesIsThereAtOnce() {
        try (NetRig rig = Playground.bare().start()) {
            Engine client = rig.join();
            List<Boolean> alive = new ArrayList<>();
            var _ =
                    NetRig.session(client)
                            .messages()
                            .on(
                                    Playground.Shot.class,
                                    shot -> alive.add(client.world().alive(shot.meant())));
            rig.run(1);
            Entity dart = throwDart(rig.server().world());
            rig.serverSession()
                    .messages()
                    .send(
                            rig.peer(client),
                            new Playground.Shot(new Vector3d(), new Vector3d(), 0, dart));
            rig.run(0.3);
            assertEquals(List.of(true), alive);
        }
    }

    @Test
    void changedFramesAreRefusedOrHarmless() {
        List<byte[]> records = new ArrayList<>();
        List<byte[]> poses = new ArrayList<>();
        var hello = new ByteWriter();
        try (NetRig rig = Playground.bare().start()) {
            Engine client = rig.join();
            ClientEntities entities = NetRig.session(client).replicator(ClientEntities.class);
            rig.network()
                    .setTap(
                            (toServer, lane, bytes) -> {
                                if (!toServer) {
                                    (lane == Lane.DATAGRAM ? poses : records)
                                            .addAll(
                                                    Playground.frames(
                                                            lane, bytes, Channel.ENTITIES));
                                }
                                return bytes;
                            });
            World world = rig.server().world();
            ObjectModel cube = Playground.cube(0.1);
            Entity car =
                    world.create(
                            Transform.at(0, 0, 0),
                            VoxelObject.of(cube),
                            RigidBody.of(Collider.of(cube)),
                            Vehicle.car(2, 1, 0, 0.3));
            rig.run(0.2);
            Entity child =
                    world.create(
                            LocalTransform.at(1, 0, 0),
                            new Playground.Target(car),
                            ParticleEmitter.steady(ParticleEffect.FIRE, 3));
            world.setParent(child, car);
            Entity walker = world.create(Transform.at(3, 0, 0), CharacterController.person());
            Entity dart = throwDart(world);
            rig.run(0.4);
            world.destroy(walker);
            world.destroy(dart);
            rig.run(0.1);
            long tick = rig.serverSession().tick();
            int[] round = {0};
            for (Lane lane : List.of(Lane.DATAGRAM, Lane.WORLD)) {
                assertTrue(
                        Mutations.check(
                                        lane == Lane.WORLD ? records : poses,
                                        1500,
                                        in -> {
                                            entities.receive(lane, tick + round[0]++ / 4, in);
                                            entities.update(1 / 60f);
                                            entities.step(1 / 60f);
                                        })
                                > 100);
            }
            rig.run(0.3);
            entities.hello(hello);
            assertTrue(
                    Mutations.check(
                                    List.of(hello.toArray()),
                                    300,
                                    rig.serverSession().replicator(ServerEntities.class)::admit)
                            > 100);
        }
    }

    private static Entity throwDart(World world) {
        RigidBody body = RigidBody.of(Collider.sphere(0.05));
        body.setVelocity(new Vector3d(30, 0, 0));
        return world.create(Transform.at(0, 0, 0), body, new Health(0));
    }

    /** Bounces and tumbles, each piece in its own way. */
    private static Transform flight(int piece, double time) {
        var random = new SplittableRandom(piece);
        var axis =
                new Vector3d(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
                        .normalize();
        double phase = (time + random.nextDouble(2)) % 2;
        return Transform.at(
                        random.nextDouble(10, 30) + 4 * axis.x * time,
                        9.81 * phase * (1 - phase / 2),
                        random.nextDouble(-10, 10) + 4 * axis.z * time)
                .withRotation(
                        new Quaterniond()
                                .rotationAxis(random.nextDouble(6) * time, axis.x, axis.y, axis.z));
    }
}

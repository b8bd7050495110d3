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

import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.QuickSaves;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.ClientSettings;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.PredictionStats;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.net.testing.Playground;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Remote;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.physics.Vehicle;
import org.ragnavoxel.physics.VehicleControls;
import org.ragnavoxel.physics.VehicleState;

class VehiclePredictionTest {
    private static final LocalTransform SEAT = LocalTransform.at(-0.4, 0.3, 0);

    @Test
    void theDriverFeelsNoDelayAndEndsWhereTheServerDoes() {
        for (NetworkConditions line :
                List.of(NetworkConditions.PERFECT.withDelaySeconds(0.075), Playground.BAD)) {
            try (NetRig rig = Playground.withAvatars().conditions(line).start()) {
                Engine driver = rig.join();
                Entity car = car(rig);
                rig.server().resource(Avatars.class).seat(rig.peer(driver), car, SEAT, true);
                rig.run(2);
                Entity own = driver.resource(LocalPlayer.class).vehicle().orElseThrow();
                PredictionStats before = driver.resource(LocalPlayer.class).predictionStats();
                driver.world().add(own, VehicleControls.of(0.6, 0));
                rig.run(0.1);
                assertTrue(driver.world().get(own, RigidBody.class).velocity().length() > 0.2);
                double roughest = 0;
                Vector3d at = place(driver, own);
                Vector3d way = new Vector3d();
                for (int tick = 0; tick < 300; tick++) {
                    driver.world()
                            .add(
                                    own,
                                    VehicleControls.of(
                                            tick % 100 < 70 ? 0.6 : -0.5,
                                            tick / 40 % 3 == 0 ? 0 : 0.7));
                    rig.step();
                    Vector3d next = place(driver, own).sub(at);
                    roughest = Math.max(roughest, next.distance(way));
                    at.add(way.set(next));
                }
                PredictionStats after = driver.resource(LocalPlayer.class).predictionStats();
                double mean =
                        (after.totalMetres() - before.totalMetres())
                                / (after.corrections() - before.corrections());
                System.out.printf(
                        "A car: mean error %.3f m, at most %.3f m, roughest step %.3f m, %.1f m/s%n",
                        mean, after.maxMetres(), roughest, way.length() * 30);
                assertTrue(mean < 0.2 && roughest < 0.1);
                driver.world().add(own, VehicleControls.IDLE.withBrake(1));
                rig.run(6);
                assertEquals(0, place(driver, own).distance(place(rig.server(), car)), 0.01);
            }
        }
    }

    @Test
    void passengersRideAlongAndAllGetOut() {
        try (NetRig rig = Playground.withAvatars().conditions(Playground.BAD).start()) {
            Engine driver = rig.join();
            Engine passenger = rig.join();
            World world = rig.server().world();
            Avatars avatars = rig.server().resource(Avatars.class);
            Entity car = car(rig);
            Entity crate =
                    world.create(
                            Transform.at(12, 2.3, -6),
                            RigidBody.builder(Collider.box(0.6, 0.6, 0.6)).massKg(20).build());
            avatars.seat(rig.peer(driver), car, SEAT, true);
            assertThrows(
                    IllegalStateException.class,
                    () -> avatars.seat(rig.peer(passenger), car, SEAT, true));
            avatars.seat(rig.peer(passenger), car, LocalTransform.at(0.4, 0.3, 0), false);
            rig.run(2);
            Entity own = replica(driver, car);
            driver.world().add(own, VehicleControls.of(0.4, 0));
            rig.run(3);
            assertTrue(place(rig.server(), crate).z < -7, "The crate has been struck");
            assertTrue(
                    driver.resource(LocalPlayer.class).predictionStats().maxMetres() < 0.5,
                    driver.resource(LocalPlayer.class).predictionStats().toString());
            Entity seen = replica(passenger, car);
            assertEquals(
                    0.5,
                    place(passenger, avatar(passenger)).distance(place(passenger, seen)),
                    1e-3);
            assertEquals(
                    0.5,
                    place(passenger, replica(passenger, avatarOnServer(rig, driver)))
                            .distance(place(passenger, seen)),
                    1e-3);
            assertEquals(
                    world.get(car, VehicleState.class).speed(),
                    passenger.world().get(seen, VehicleState.class).speed(),
                    1.5);

            avatars.unseat(rig.peer(driver), place(rig.server(), car).add(2, 0, 0));
            world.add(car, VehicleControls.IDLE.withBrake(1));
            rig.run(6);
            assertEquals(world.get(car, Transform.class), driver.world().get(own, Transform.class));
            assertEquals(
                    world.get(crate, Transform.class),
                    driver.world().get(replica(driver, crate), Transform.class));
            world.destroy(car);
            rig.run(2);
            for (Engine client : rig.clients()) {
                assertTrue(legs(client).isOnGround());
                assertEquals(
                        place(rig.server(), avatarOnServer(rig, client)),
                        place(client, avatar(client)));
            }
        }
    }

    @Test
    void aDriverWhoLeavesComesBackOnFoot() {
        try (NetRig rig = Playground.withAvatars().start()) {
            ClientSettings ada = rig.player("Ada").build();
            Engine driver = rig.newClient();
            NetRig.session(driver).connect(ada);
            rig.awaitPlaying(driver);
            Entity car = car(rig);
            rig.server().resource(Avatars.class).seat(rig.peer(driver), car, SEAT, true);
            rig.run(1);
            driver.world().add(replica(driver, car), VehicleControls.of(0.1, 0));
            rig.run(1);
            NetRig.session(driver).disconnect();
            rig.run(4);
            assertEquals(0, rig.server().world().get(car, VehicleState.class).speed(), 0.01);
            NetRig.session(driver).connect(ada);
            rig.awaitPlaying(driver);
            rig.run(2);
            assertTrue(legs(driver).isOnGround());
            assertEquals(
                    0,
                    place(rig.server(), avatarOnServer(rig, driver))
                            .distance(place(driver, avatar(driver))),
                    0.01);
        }
    }

    @Test
    void aVehicleStopsWhenItsDriverIsDestroyedOrIsNotThereAsASaveIsOpened() {
        try (NetRig rig = Playground.withAvatars().start()) {
            World world = rig.server().world();
            Avatars avatars = rig.server().resource(Avatars.class);
            QuickSaves saves = rig.server().resource(QuickSaves.class);
            Engine driver = rig.join();
            Entity car = car(rig);
            world.add(car, new Playground.Health(1));
            avatars.seat(rig.peer(driver), car, SEAT, true);
            rig.run(1);
            driver.world().add(replica(driver, car), VehicleControls.of(0.1, 0));
            rig.run(0.3);
            var _ = saves.save("driving");
            rig.run(0.1);
            saves.load("driving");
            rig.run(1);
            assertEquals(Optional.of(rig.peer(driver)), avatars.driverOf(car));

            driver.world().add(replica(driver, car), VehicleControls.of(0.1, 0));
            rig.run(0.3);
            world.destroy(avatarOnServer(rig, driver));
            rig.step();
            assertFalse(world.has(car, VehicleControls.class));

            rig.leave(driver);
            rig.run(0.2);
            saves.load("driving");
            rig.run(0.2);
            var _ = rig.join();
            rig.until(() -> world.alive(car));
            rig.step();
            assertFalse(world.has(car, VehicleControls.class));
        }
    }

    @Test
    void aBoatThatBothSidesPushIsPredicted() {
        try (NetRig rig =
                Playground.withAvatars()
                        .conditions(Playground.BAD)
                        .onEach(VehiclePredictionTest::addMotor)
                        .start()) {
            Engine driver = rig.join();
            Playground.fill(rig, 9, 0.5, -14, 15, 2, 6, Playground.WATER);
            rig.run(1);
            Entity boat =
                    rig.server()
                            .world()
                            .create(
                                    Transform.at(12, 2.1, 3),
                                    RigidBody.builder(Collider.box(1.4, 0.6, 3))
                                            .massKg(600)
                                            .build());
            assertPredicted(rig, driver, boat, 4, 0.3);
        }
    }

    @Test
    void aFastCarOnRoughGroundIsPredicted() {
        try (NetRig rig = Playground.withAvatars().conditions(Playground.BAD).start()) {
            Engine driver = rig.join();
            var random = new Random(1);
            for (double z = -2; z > -50; z -= 1.5) {
                double x = random.nextDouble(9, 13);
                Playground.fill(
                        rig,
                        x,
                        2,
                        z - 0.6,
                        x + 2,
                        random.nextDouble(2.04, 2.16),
                        z,
                        Playground.ROCK);
            }
            assertPredicted(rig, driver, car(rig), 30, 1.5);
        }
    }

    @Test
    void aCarThatHasOverturnedOrIsPastAWallOnTheServerAloneIsPutThere() {
        try (NetRig rig = Playground.withAvatars().conditions(Playground.BAD).start()) {
            Engine driver = rig.join();
            Playground.fill(rig, 13.5, 2, -2, 14.5, 5, 6, Playground.ROCK);
            Entity car = car(rig);
            rig.server().resource(Avatars.class).seat(rig.peer(driver), car, SEAT, true);
            rig.run(2);
            for (Transform there :
                    List.of(
                            Transform.at(16, 2.7, 2),
                            Transform.at(16, 2.3, 2)
                                    .withRotation(new Quaterniond().rotationZ(Math.PI)))) {
                rig.server().world().set(car, there);
                rig.run(3);
                Transform shown = driver.world().get(replica(driver, car), Transform.class);
                assertEquals(0, shown.position().distance(place(rig.server(), car)), 0.02);
                assertEquals(1, Math.abs(shown.rotation().dot(there.rotation())), 1e-3);
            }
        }
    }

    private static void assertPredicted(
            NetRig rig, Engine driver, Entity vehicle, double leastMetres, double mostErrorMetres) {
        rig.server().resource(Avatars.class).seat(rig.peer(driver), vehicle, SEAT, true);
        rig.run(2);
        Entity own = driver.resource(LocalPlayer.class).vehicle().orElseThrow();
        Vector3d start = place(driver, own);
        driver.world().add(own, VehicleControls.of(1, 0));
        rig.run(0.1);
        assertTrue(driver.world().get(own, RigidBody.class).velocity().z < -0.1);
        rig.run(4);
        double speed = driver.world().get(own, RigidBody.class).velocity().length();
        driver.world().add(own, VehicleControls.IDLE.withBrake(1));
        rig.run(5);
        PredictionStats stats = driver.resource(LocalPlayer.class).predictionStats();
        System.out.printf(
                "%.0f m at up to %.1f m/s: %s%n", place(driver, own).distance(start), speed, stats);
        assertTrue(place(driver, own).distance(start) > leastMetres);
        assertTrue(stats.maxMetres() < mostErrorMetres, stats.toString());
        assertEquals(0, place(driver, own).distance(place(rig.server(), vehicle)), 0.05);
    }

    private static void addMotor(Engine engine) {
        World world = engine.world();
        engine.fixedSystems()
                .add(
                        "motor",
                        Stage.UPDATE,
                        (_, seconds) -> {
                            for (Entity boat :
                                    world.query(VehicleControls.class)
                                            .without(Remote.class)
                                            .entities()) {
                                VehicleControls controls = world.get(boat, VehicleControls.class);
                                RigidBody body = world.get(boat, RigidBody.class);
                                double push =
                                        -2 * controls.throttle()
                                                - controls.brake() * body.velocity().z;
                                body.applyImpulse(
                                        new Vector3d(0, 0, push * body.massKg() * seconds));
                            }
                        });
    }

    private static Entity car(NetRig rig) {
        return rig.server()
                .world()
                .create(
                        Transform.at(12, 2.8, 2),
                        RigidBody.builder(Collider.box(1.6, 0.6, 3.4)).massKg(1200).build(),
                        Vehicle.car(2.5, 1.8, -0.3, 0.4));
    }
}

package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.Palette;

/** Vehicles on level ground, on ramps and on other bodies. */
class VehicleTest {
    static final Vehicle CAR = Vehicle.car(2.6, 1.7, -0.3, 0.4);

    @AutoClose private final Lab lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL));
    private final World world = lab.world;

    static Entity car(World world, Transform at, double kg) {
        return world.create(
                at, RigidBody.builder(Collider.box(1.6, 0.6, 3.6)).massKg(kg).build(), CAR);
    }

    @Test
    void itStandsOnItsWheelsWhateverItWeighsAndRests() {
        for (double kg : new double[] {20, 1200, 40_000}) {
            Entity car = car(world, Transform.at(0, 3.2, 0), kg);
            lab.rest();
            assertEquals(2.7, lab.position(car).y, 0.015);
            for (WheelState wheel : state(car).wheels()) {
                assertEquals(kg * 9.81 / 4, wheel.load(), 0.03 * kg * 9.81 / 4);
                assertEquals(0, wheel.lift(), 0.01);
            }
            world.destroy(car);
        }
    }

    @Test
    void itReachesItsTopSpeedThroughScenesBrakesAndReverses() {
        Entity car = car(world, Transform.at(0, 2.7, -380), 1200);
        world.add(car, VehicleControls.of(1, 0));
        lab.runUntil(6, () -> state(car).speed() > 20);
        lab.runUntil(20, () -> lab.position(car).z < -720);
        assertEquals(30, state(car).speed(), 0.5);
        assertEquals(0, lab.position(car).x, 1);
        assertEquals(state(car).speed() / 0.4, state(car).wheels().getFirst().spin(), 1.5);

        double from = lab.position(car).z;
        world.set(car, VehicleControls.of(-1, 0));
        lab.runUntil(4, () -> state(car).speed() < 0);
        assertEquals(30 * 30 / (2 * 9.81), from - lab.position(car).z, 7);
        lab.run(4);
        assertEquals(-10, state(car).speed(), 0.3);
    }

    @Test
    void fullLockAtAnySpeedTurnsItRightAndKeepsItUpright() {
        Entity car = car(world, Transform.at(0, 2.7, 0), 1200);
        world.add(car, VehicleControls.of(0.02, 1));
        lab.body(car).setVelocity(at(0, 0, -2));
        lab.run(2);
        assertEquals(-Math.tan(0.6) / 2.6, lab.body(car).spin().y / state(car).speed(), 0.02);

        world.set(car, VehicleControls.of(1, 0));
        lab.runUntil(10, () -> state(car).speed() > 25);
        for (int step = 0; step < 300; step++) {
            world.set(car, VehicleControls.of(1, step / 50 % 2 == 0 ? 1 : -1));
            lab.step();
            Quaterniond turn = world.get(car, Transform.class).rotation();
            assertTrue(turn.transform(at(0, 1, 0)).y > 0.97, "It leans too far");
            assertTrue(
                    turn.transform(at(0, 0, -1)).angle(lab.body(car).velocity()) < 0.3, "It spins");
        }
    }

    @Test
    void itParksOnASlopeAndStartsUpIt() {
        var tilt = new Quaterniond().rotateX(Math.toRadians(30));
        world.create(
                Transform.at(0, 20, 0).withRotation(tilt),
                RigidBody.builder(Collider.box(10, 1, 60)).kinematic(true).build());
        Entity car =
                car(
                        world,
                        Transform.at(tilt.transform(at(0, 1.2, 0)).add(0, 20, 0))
                                .withRotation(tilt),
                        1200);
        lab.run(2);
        Vector3d parked = lab.position(car);
        lab.run(3);
        assertEquals(0, lab.position(car).distance(parked), 0.01);
        assertTrue(lab.body(car).isResting());
        world.add(car, VehicleControls.of(1, 0));
        lab.runUntil(4, () -> lab.position(car).y > parked.y + 5);
    }

    @Test
    void itClimbsAKerbAndIsStoppedByAWall() {
        lab.fill(-4, 2, -30, 4, 2.2, -5, Lab.ROCK);
        lab.fill(-4, 2, -16, 4, 6, -15, Lab.ROCK);
        Entity car = car(world, Transform.at(0, 2.7, 0), 1200);
        world.add(car, VehicleControls.of(0.4, 0));
        lab.run(6);
        assertEquals(-15 + 1.8, lab.position(car).z, 0.1);
        assertEquals(2.9, lab.position(car).y, 0.1);
    }

    @Test
    void itRidesAFerryAndWeighsOnWhatItStandsOn() {
        Entity deck =
                world.create(
                        Transform.at(0, 5, 0),
                        RigidBody.builder(Collider.box(6, 0.4, 10)).massKg(2000).build());
        Entity rail = world.create(Joint.toPoint(world, deck).slider(at(0, 5, 0), at(0, 0, 1)));
        Entity car = car(world, Transform.at(0, 5.9, 0), 1200);
        lab.rest();
        assertEquals(3200 * 9.81, JointState.of(world, rail).force(), 400);
        world.add(rail, JointMotor.toPosition(12, 3, 10_000));
        lab.run(8);
        assertEquals(12, lab.position(deck).z, 0.05);
        assertEquals(12, lab.position(car).z, 0.3);
        world.destroy(deck);
        lab.run(3);
        assertEquals(2.7, lab.position(car).y, 0.03);
    }

    @ParameterizedTest
    @ValueSource(strings = {"creeps", "jumps", "changes its layer"})
    void aRestingCarFollowsADeckThat(String change) {
        var ghosts = new CollisionLayer(9);
        lab.physics.configure(
                lab.physics.config().withCollision(ghosts, CollisionLayer.DEFAULT, false));
        Entity deck =
                world.create(
                        Transform.at(0, 5, 0),
                        RigidBody.builder(Collider.box(6, 0.4, 10)).kinematic(true).build());
        Entity car = car(world, Transform.at(0, 5.9, 0), 1200);
        lab.runUntil(10, () -> lab.body(car).isResting());
        switch (change) {
            case "creeps" -> {
                for (int step = 1; step <= 600; step++) {
                    world.set(deck, Transform.at(0, 5 - 0.02 * step * Lab.STEP, 0));
                    lab.step();
                }
            }
            case "jumps" -> world.set(deck, Transform.at(100, 5, 0));
            default -> world.add(deck, ghosts);
        }
        lab.run(3);
        assertEquals(change.equals("creeps") ? 5.7 : 2.7, lab.position(car).y, 0.03);
    }

    @Test
    void aParkedCarGivesWayToABlow() {
        Entity car = car(world, Transform.at(0, 2.7, 0), 1200);
        lab.rest();
        lab.body(car).applyImpulse(at(1200 * 5, 0, 0));
        lab.rest();
        assertEquals(5 * 5 / (2 * 1.2 * 9.81), lab.position(car).x, 0.3);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1 / 240.0, 1 / 60.0, 1 / 20.0})
    void itLandsFromAHeightWithoutBouncingAwayAndDrivesOnAtAnyStep(double step) {
        Entity car =
                car(
                        world,
                        Transform.at(0, 10, 0)
                                .withRotation(new Quaterniond().rotateXYZ(0.2, 0, 0.15)),
                        1200);
        double highest = 0;
        for (double time = 0; time < 8; time += step) {
            world.add(car, VehicleControls.of(time > 5 ? 1 : 0, 0));
            lab.settle();
            lab.physics.step(step);
            highest = time > 1.3 ? Math.max(highest, lab.position(car).y) : 0;
        }
        assertTrue(highest < 3.5, "It bounced to " + highest);
        assertEquals(2.7, lab.position(car).y, 0.03);
        assertEquals(18.5, state(car).speed(), 1.5);
    }

    @Test
    void aRestingCarSinksIntoAHoleThatIsDugUnderIt() {
        Entity car = car(world, Transform.at(2, 2.7, 2), 1200);
        lab.rest();
        lab.fill(0, 1, -1, 4, 2, 5, Palette.AIR);
        lab.run(3);
        assertEquals(1.7, lab.position(car).y, 0.03);
    }

    @Test
    void itTowsATrailerRoundABend() {
        Entity car = car(world, Transform.at(0, 2.7, 0), 1200);
        Vehicle axle =
                Vehicle.of(
                        List.of(Wheel.at(-0.85, -0.3, 0.2, 0.4), Wheel.at(0.85, -0.3, 0.2, 0.4)));
        Entity trailer =
                world.create(
                        Transform.at(0, 2.7, 4.5),
                        RigidBody.builder(Collider.box(1.5, 0.5, 2)).massKg(400).build(),
                        axle.withPower(0));
        world.create(Joint.between(world, trailer, car).ball(at(0, 2.6, 2.1)));
        world.add(car, VehicleControls.of(0.2, 0.4));
        lab.run(5);
        assertTrue(state(car).speed() > 5);
        assertEquals(state(car).speed(), state(trailer).speed(), 0.5);
        assertEquals(2.7, lab.position(trailer).y, 0.05);
        state(trailer)
                .wheels()
                .forEach(wheel -> assertTrue(wheel.isOnGround() && wheel.skid() < 0.5));
    }

    @Test
    void aChildShowsAWheel() {
        Entity car = car(world, Transform.at(0, 2.7, 0), 1200);
        Entity shown = world.create(new WheelMount(1));
        world.setParent(shown, car);
        world.add(car, VehicleControls.of(0.2, 1));
        lab.run(0.5);
        Transform local = world.get(shown, LocalTransform.class).toTransform();
        WheelState wheel = state(car).wheels().get(1);
        assertEquals(0, local.position().distance(0.85, -0.3 + wheel.lift(), -1.3), 1e-6);
        assertTrue(wheel.steerAngle() > 0.6 && wheel.angle() > 0.2 && wheel.angle() < 1.5);
        assertTrue(local.rotation().transform(at(1, 0, 0)).z > 0.5, "The axle has turned right");
        Vector3d top = local.rotation().transform(at(0, 1, 0));
        assertTrue(top.z < 0 && top.x > 0, "Its top has rolled forwards");
    }

    @Test
    void whatMakesNoSenseIsRefused() {
        List<Runnable> calls =
                List.of(
                        () -> Vehicle.of(List.of()),
                        () -> Vehicle.car(2, 1, 0, 0),
                        () -> CAR.withGrip(Double.NaN),
                        () -> new VehicleState(Double.NaN, 0, List.of()),
                        () -> VehicleControls.of(2, 0));
        calls.forEach(call -> assertThrows(IllegalArgumentException.class, call::run));
    }

    private VehicleState state(Entity car) {
        return VehicleState.of(world, car);
    }
}

package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.ROCK;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.LocalTransform;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.TransformPropagation;

/** Characters among bodies: riding, pushing and being pushed. */
class CharacterBodiesTest {
    @AutoClose private final Lab lab = Lab.unbreakable();

    @ParameterizedTest
    @ValueSource(doubles = {-6, 0.5, 9})
    void ridersKeepTheirPlacesOnAPlatformThatMovesAndTurns(double speed) {
        Entity platform = kinematic(at(16, 12, 16), 6, 0.25, 6);
        List<Walker> riders =
                List.of(Walker.person(lab, 18, 12.125, 16), Walker.person(lab, 18, 12.125, 16.6));
        lab.run(0.1);
        for (int step = 1; step <= 80; step++) {
            double time = step * Lab.STEP;
            Vector3d centre = at(16 + speed * time, 12 + speed * time, 16);
            var turn = new Quaterniond().rotateY(2 * time);
            lab.world.set(platform, Transform.at(centre).withRotation(turn));
            lab.step();
            for (int i = 0; i < 2; i++) {
                Vector3d place = turn.transform(at(2, 0.125, 0.6 * i)).add(centre);
                assertEquals(0, riders.get(i).feet().distance(place), 0.002);
                assertEquals(Optional.of(platform), riders.get(i).legs().platform());
                assertEquals(speed, riders.get(i).legs().velocity().y, 0.01);
            }
        }
    }

    @Test
    void aJumpOnATrainLandsWhereItBegan() {
        Entity train = kinematic(at(4, 3, 16), 4, 0.5, 3);
        Walker rider = Walker.person(lab, 4, 3.25, 16);
        lab.run(0.1);
        for (int step = 1; step <= 90; step++) {
            lab.world.set(train, Transform.at(4 + 12 * step * Lab.STEP, 3 + step * Lab.STEP, 16));
            assertTrue(step != 10 || rider.legs().jump(1));
            lab.step();
            assertTrue(
                    step != 37 || Math.abs(rider.feet().y - lab.position(train).y - 1.25) < 0.02);
        }
        assertEquals(0, rider.feet().sub(lab.position(train)).distance(0, 0.25, 0), 0.01);
    }

    @Test
    void aWallTakesAwayTheVelocityOfThePlatformThatItHasLeft() {
        lab.fill(10, 4, 4, 10.25, 12, 12, ROCK);
        Entity train = kinematic(at(6, 3, 8), 2, 0.5, 2);
        Walker rider = Walker.person(lab, 6, 3.25, 8);
        lab.run(0.1);
        for (int step = 1; step <= 10; step++) {
            lab.world.set(train, Transform.at(6 + 8 * step * Lab.STEP, 3, 8));
            assertTrue(step < 10 || rider.legs().jump(4));
            lab.step();
        }
        lab.run(0.5);
        lab.fill(10, 4, 4, 10.25, 12, 12, AIR);
        lab.run(0.5);
        assertEquals(9.7, rider.feet().x, 0.01);
    }

    @Test
    void aBodyThatCarriesItAgainstTheCeilingStopsThere() {
        lab.fill(4, 6, 4, 12, 7, 12, ROCK);
        var slab = RigidBody.builder(Collider.box(2, 0.2, 2)).massKg(300).build();
        Entity entity = lab.world.create(Transform.at(8, 2.1, 8), slab);
        Walker rider = Walker.person(lab, 8, 2.2, 8);
        lab.run(0.2);
        slab.setVelocity(at(0, 12, 0));
        for (int step = 0; step < 120; step++) {
            lab.step();
            assertTrue(lab.position(entity).y < 4.5, "Step " + step);
        }
        assertEquals(2.2, rider.feet().y, 0.01);
    }

    @Test
    void aRisingLiftCatchesWhoeverFallsOntoIt() {
        Entity lift = kinematic(at(8, 3, 8), 3, 0.05, 3);
        Walker rider = Walker.person(lab, 8, 9, 8);
        for (int step = 1; step <= 90; step++) {
            lab.world.set(lift, Transform.at(8, 3 + 10 * step * Lab.STEP, 8));
            lab.step();
        }
        lab.run(0.1);
        assertEquals(18.025, rider.feet().y, 1e-3);
    }

    @Test
    void itWalksAboutInAHouseThatFallsAndOutThroughItsDoor() {
        lab.fill(10, 5, 10, 16, 8, 16, Lab.WOOD);
        lab.fill(10.25, 5.25, 10.25, 15.75, 7.75, 15.75, AIR);
        lab.fill(15.75, 5.25, 12.5, 16, 7.125, 13.5, AIR);
        lab.fill(12.5, 2, 12.5, 13.5, 5, 13.5, Lab.WOOD);
        Walker walker = Walker.person(lab, 12, 5.25, 13);
        lab.run(0.1);
        lab.physics.configure(lab.physics.config().withFracture(true));
        lab.fill(12, 2, 12, 14, 5, 14, AIR);
        walker.move(1, 0, 0);
        for (int step = 0; step < 150; step++) {
            lab.step();
            assertTrue(walker.legs().isOnGround(), "Step " + step);
        }
        assertEquals(Optional.of(lab.onlyPiece()), walker.legs().platform());
        assertEquals(0, walker.feet().distance(14.5, 2.25, 13), 0.1);
        lab.run(3);
        assertEquals(0, walker.feet().distance(17.5, 2, 13), 0.15);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.05, 8, 80, 1500})
    void aBodyThatStrikesItSharesItsMomentum(double massKg) {
        lab.physics.configure(lab.physics.config().withGravity(0));
        List<Contact> contacts = new ArrayList<>();
        lab.physics.onContact(contacts::add);
        double speed = massKg < 1 ? 200 : 12;
        Walker walker = Walker.person(lab, 16, 5, 8);
        var body = RigidBody.builder(Collider.box(0.2, 0.2, 0.2)).massKg(massKg).bounce(0).build();
        Entity entity =
                lab.world.create(Transform.at(9, 5.9, 8), body.setVelocity(at(speed, 0, 0)));
        lab.runUntil(2, () -> body.velocity().x < speed - 0.01);
        lab.run(2 * Lab.STEP);
        double common = speed * massKg / (massKg + 80);
        // Its own braking takes a little.
        assertEquals(common, walker.legs().velocity().x, 0.3);
        assertEquals(common, body.velocity().x, 0.3);
        assertTrue(lab.position(entity).x < walker.feet().x - 0.3);
        assertEquals(1, contacts.size());
        assertEquals(speed, contacts.getFirst().speed(), 0.01);
    }

    @Test
    void aCarPushesARowOfPeopleAheadOfIt() {
        List<Walker> row =
                List.of(
                        Walker.person(lab, 10, 2, 8),
                        Walker.person(lab, 10.8, 2, 8),
                        Walker.person(lab, 11.6, 2, 8));
        var car = RigidBody.builder(Collider.box(4, 1, 1.8)).massKg(2000).friction(0).build();
        Entity entity = lab.world.create(Transform.at(5, 2.5, 8), car.setVelocity(at(12, 0, 0)));
        for (int step = 0; step < 90; step++) {
            lab.step();
            assertTrue(row.get(0).feet().x > lab.position(entity).x + 2.1, "Step " + step);
            assertTrue(row.get(1).feet().distance(row.get(0).feet()) > 0.4, "Step " + step);
            assertTrue(row.get(2).feet().distance(row.get(1).feet()) > 0.4, "Step " + step);
        }
        assertTrue(lab.position(entity).x > 13, "The car is at " + lab.position(entity));
    }

    @Test
    void nothingPushesItThroughAThinWall() {
        lab.fill(12, 2, 0, 12.015625, 6, 32, ROCK);
        Walker rammed = Walker.person(lab, 11, 2, 8);
        Walker pressed = Walker.person(lab, 11, 2, 16);
        Walker thrown = Walker.person(lab, 6, 2.5, 24);
        var car = RigidBody.builder(Collider.box(4, 1, 1.8)).massKg(3000).friction(0).build();
        Entity ram = lab.world.create(Transform.at(5, 2.5, 8), car.setVelocity(at(30, 0, 0)));
        Entity press = kinematic(at(9, 3.5, 16), 0.5, 3, 6);
        thrown.legs().setVelocity(at(100, 0, 0));
        for (int step = 0; step < 90; step++) {
            lab.world.set(press, Transform.at(9 + 3 * step * Lab.STEP, 3.5, 16));
            lab.step();
            for (Walker walker : List.of(rammed, pressed, thrown)) {
                assertTrue(walker.feet().x < 11.701, "At " + walker.feet());
            }
        }
        assertTrue(lab.position(ram).x < 9.45, "The car is at " + lab.position(ram));
    }

    @Test
    void itPushesACrateUpToAWallAndNoFurther() {
        lab.fill(8, 2, 0, 8.015625, 6, 32, ROCK);
        List<Entity> crates = new ArrayList<>();
        List<Walker> walkers = new ArrayList<>();
        for (int lane = 0; lane < 8; lane++) {
            var crate =
                    RigidBody.builder(Collider.box(0.75, 0.75, 0.75)).massKg(1 + 9 * lane).build();
            crates.add(lab.world.create(Transform.at(6.5, 2.375, 2 + 3 * lane), crate));
            var builder = CharacterController.builder().pushNewtons(lane % 2 == 0 ? 600 : 1e5);
            walkers.add(Walker.of(lab, 5, 2, 2 + 3 * lane, builder).move(6, 0, 0));
        }
        lab.run(3);
        for (int lane = 0; lane < 8; lane++) {
            Vector3d crate = lab.position(crates.get(lane));
            assertEquals(7.625, crate.x, 0.03, "Lane " + lane);
            assertTrue(
                    walkers.get(lane).feet().add(0, 0.375, 0).distance(crate) > 0.65,
                    "Lane " + lane);
        }
    }

    @Test
    void itKicksALightBodyAndStepsOverOneThatIsStuck() {
        lab.fill(8, 2, 14, 12, 2.3125, 18, ROCK);
        Entity ball =
                lab.world.create(
                        Transform.at(7, 2.15, 8),
                        RigidBody.builder(Collider.sphere(0.15)).massKg(0.4).build());
        lab.world.create(
                Transform.at(7.75, 2.15, 16),
                RigidBody.builder(Collider.box(0.5, 0.3, 2)).massKg(5).build());
        Walker kicker = Walker.person(lab, 6, 2, 8).move(3, 0, 0);
        Walker stepper = Walker.person(lab, 6, 2, 16).move(3, 0, 0);
        for (int step = 0; step < 90; step++) {
            lab.step();
            assertEquals(2, kicker.feet().y, 1e-3);
        }
        assertTrue(kicker.feet().x > 10 && lab.position(ball).x > kicker.feet().x);
        assertTrue(stepper.feet().x > 9, "At " + stepper.feet());
    }

    @Test
    void whatFallsOnItsHeadNeitherSinksIntoItNorPressesItIntoTheFloor() {
        lab.fill(0, 6, 0, 32, 6.015625, 32, ROCK);
        List<Walker> walkers = new ArrayList<>();
        List<Entity> weights = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            walkers.add(Walker.person(lab, 4 + 6 * i, 6.015625, 8));
            var weight =
                    RigidBody.builder(Collider.box(0.4 + i, 0.4, 0.4 + i))
                            .massKg(3 * Math.pow(10, i));
            weights.add(lab.world.create(Transform.at(4.05 + 6 * i, 13, 8), weight.build()));
        }
        for (int step = 0; step < 240; step++) {
            lab.step();
            for (int i = 0; i < 4; i++) {
                Vector3d feet = walkers.get(i).feet();
                assertEquals(6.015625, feet.y, 0.01, "Walker " + i);
                OverlapResult inside =
                        lab.physics.overlap(
                                Collider.capsule(0.22, 1.64), Transform.at(feet.add(0, 0.9, 0)));
                assertFalse(
                        inside.entities().contains(weights.get(i)),
                        "Weight " + i + " in step " + step);
            }
        }
    }

    @Test
    void aLadderOnABodyTakesItsClimberAlong() {
        Entity tower = kinematic(at(8, 7, 8), 2, 10, 2);
        Entity ladder = lab.world.create(Transform.at(8, 2, 9), new Ladder(1, 10));
        LocalTransform.attach(lab.world, ladder, tower);
        Walker walker = Walker.person(lab, 8, 2, 9.4).move(0, 2, 0);
        lab.run(1);
        walker.move(0, 0, 0);
        for (int step = 1; step <= 60; step++) {
            lab.world.set(tower, Transform.at(8 + 4 * step * Lab.STEP, 7, 8 + 3 * step * Lab.STEP));
            lab.step();
            TransformPropagation.propagate(lab.world);
            assertTrue(walker.legs().isClimbing(), "Step " + step);
        }
        lab.run(0.2);
        assertEquals(0, walker.feet().distance(12, 4, 12.3), 0.1);
    }

    @Test
    void itWalksThroughABreachAndOverItsRubble() {
        lab.fill(12, 2, 4, 12.75, 7, 28, ROCK);
        lab.physics.configure(lab.physics.config().withFracture(true));
        lab.physics.blast(Blast.at(at(12.4, 3.5, 16), 1.5).withSpeed(1).withShardMetres(0.3));
        lab.rest();
        assertTrue(lab.debris().size() > 30);
        List<Walker> walkers =
                List.of(
                        Walker.person(lab, 9, 2, 15.6).move(2, 0, 0),
                        Walker.person(lab, 6, 2, 16.4).move(4, 0, 0));
        boolean[] onRubble = {false};
        lab.runUntil(
                8,
                () -> {
                    onRubble[0] |= walkers.getFirst().legs().platform().isPresent();
                    return walkers.stream().allMatch(walker -> walker.feet().x > 15);
                });
        assertTrue(onRubble[0]);
    }

    @Test
    void aBulletNeitherPassesThroughItNorMakesItWaitForGround() {
        var legs = CharacterController.person();
        lab.world.create(Transform.at(25, 2, 18), legs);
        lab.run(0.1);
        RigidBody bullet = RigidBody.of(Collider.sphere(0.02)).setVelocity(at(200, 0, 0));
        lab.world.create(Transform.at(5, 3.2, 18), bullet);
        for (int step = 0; step < 12; step++) {
            lab.step();
            assertFalse(legs.isWaiting());
        }
        assertTrue(bullet.velocity().x < 0 && bullet.centreOfMass().x < 25);
    }

    @Test
    void whileItWaitsItStillStopsWhatStrikesIt() {
        var gate = new Semaphore(0);
        try (var jobs = new JobSystem(1);
                var slow = new Lab(jobs)) {
            RigidBody ball = RigidBody.of(Collider.sphere(0.05));
            slow.world.create(Transform.at(10, 2.05, 9), ball);
            slow.rest();
            var _ = jobs.submitUrgent(() -> gate.acquireUninterruptibly());
            try {
                // Its head is in a tile that the ball has not needed.
                var legs = CharacterController.builder().heightMetres(3).build();
                slow.world.create(Transform.at(10, 2, 10), legs);
                ball.setVelocity(at(0, 3, 6));
                for (int step = 0; step < 20; step++) {
                    slow.physics.step(Lab.STEP);
                    assertTrue(legs.isWaiting());
                }
                assertTrue(ball.velocity().z < 0, ball.velocity()::toString);
            } finally {
                gate.release();
            }
        }
    }

    @Test
    void itsWeightTipsAPlank() {
        lab.fill(6, 2, 4, 8, 2.5, 12, ROCK);
        var plank = RigidBody.builder(Collider.box(3, 0.1, 0.6)).massKg(30).build();
        Entity entity = lab.world.create(Transform.at(7.6, 2.55, 8), plank);
        Walker walker = Walker.person(lab, 7, 2.6, 8);
        lab.run(0.3);
        for (int step = 0; step < 30; step++) {
            lab.step();
            assertEquals(2.6, walker.feet().y, 0.002);
        }
        lab.rest();
        assertEquals(2.55, lab.position(entity).y, 0.002);
        walker.move(1, 0, 0);
        lab.runUntil(3, () -> walker.feet().x > 8.8);
        walker.move(0, 0, 0);
        lab.run(1);
        assertTrue(walker.feet().y < 2.4, "At " + walker.feet());
    }

    @Test
    void aBlastThrowsItAndAHeavierOneLess() {
        Walker light = Walker.person(lab, 17.5, 2, 16);
        Walker heavy = Walker.of(lab, 14.5, 2, 16, CharacterController.builder().massKg(2000));
        Walker far = Walker.person(lab, 16, 2, 26);
        lab.run(0.1);
        lab.physics.blast(Blast.at(at(16, 3.2, 16), 1));
        lab.run(0.1);
        assertTrue(light.legs().velocity().x > 4 && !light.legs().isOnGround());
        assertEquals(14.4, heavy.feet().x, 0.05);
        assertEquals(0, far.legs().velocity().length(), 1e-9);
    }

    @Test
    void itPassesThroughTheLayersThatItDoesNotMeet() {
        CollisionLayer ghosts = new CollisionLayer(9);
        lab.physics.configure(
                lab.physics
                        .config()
                        .withCollision(ghosts, CollisionLayer.DEFAULT, false)
                        .withCollision(ghosts, CollisionLayer.CHARACTER, false));
        kinematic(at(8, 3, 8), 1, 2, 6);
        Walker.person(lab, 10, 2, 7);
        Walker ghost = Walker.person(lab, 6, 2, 7).move(5, 0, 0);
        Walker person = Walker.person(lab, 6, 2, 9).move(5, 0, 0);
        lab.world.add(ghost.entity(), ghosts);
        lab.run(1.5);
        assertEquals(0, ghost.feet().distance(13.3, 2, 7), 0.1);
        assertEquals(7.2, person.feet().x, 1e-3);

        lab.physics.configure(
                lab.physics.config().withCollision(ghosts, CollisionLayer.TERRAIN, false));
        lab.run(0.5);
        assertTrue(ghost.feet().y < 1);
    }

    private Entity kinematic(Vector3d place, double x, double y, double z) {
        return lab.world.create(
                Transform.at(place),
                RigidBody.builder(Collider.box(x, y, z)).kinematic(true).build());
    }
}

package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.body.Body;
import org.ragnavoxel.physics.internal.body.SleepDetector;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.terrain.TerrainException;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;

/** Bodies and characters that are far apart, or fast. */
class FarApartTest {
    @AutoClose private final Lab lab = new Lab(new ChunkStreamer(new Plain(), Plain.SMALL));

    @Test
    void theSameThingsHappenAllOverTheWorldAtOnce() {
        List<Vector3d> places =
                List.of(at(0, 0, 0), at(20_480, 0, 0), at(-3.2e7, 0, 3.2e7), at(512, 0, 4e6));
        List<Entity> walkers = new ArrayList<>();
        List<Entity> stacked = new ArrayList<>();
        for (Vector3d place : places) {
            var legs = CharacterController.person().move(at(0, 0, 1));
            walkers.add(lab.world.create(Transform.at(place.x + 1.5, 2, place.z), legs));
            // On both sides of the border between two scenes, in the last place.
            lab.crate(place.x - 0.1, 2.25, place.z);
            stacked.add(lab.crate(place.x + 0.05, 3, place.z));
        }
        lab.run(2);
        for (int i = 0; i < places.size(); i++) {
            assertEquals(
                    0, lab.position(walkers.get(i)).sub(places.get(i)).distance(1.5, 2, 2), 0.1);
            assertEquals(
                    0,
                    lab.position(stacked.get(i)).sub(places.get(i)).distance(0.05, 2.75, 0),
                    0.02);
        }
        assertEquals(4, lab.physics.stats().scenes());
        walkers.forEach(lab.world::destroy);
        lab.world.query(RigidBody.class).entities().forEach(lab.world::destroy);
        lab.run(2.1);
        assertEquals(0, lab.physics.stats().scenes());
    }

    @Test
    void bodiesFromTwoScenesMeetBounceAndPartWithNoJolt() {
        try (var world = new World();
                var physics = new Physics(world)) {
            physics.configure(physics.config().withGravity(0));
            RigidBody.Builder ball = RigidBody.builder(Collider.sphere(1)).bounce(1).spinDrag(0);
            RigidBody west = ball.build().setVelocity(at(50, 0, 0)).setSpin(at(3, 0, 0));
            RigidBody east = ball.friction(0).build().setVelocity(at(-50, 0, 0));
            world.create(Transform.at(-400, 0, 0), west);
            world.create(Transform.at(1600, 0, 0), east);
            List<Contact> contacts = new ArrayList<>();
            physics.onContact(contacts::add);
            int uneven = 0;
            for (int step = 0; step < 2850; step++) {
                physics.awaitSettled();
                double before = west.centreOfMass().x;
                physics.step(Lab.STEP);
                physics.awaitSettled();
                double way = Math.abs(west.centreOfMass().x - before);
                uneven += step > 0 && Math.abs(way - 50 * Lab.STEP) > 1e-3 ? 1 : 0;
                assertEquals(50, west.velocity().length(), 1e-3);
            }
            assertTrue(uneven <= 1, "Only the bounce may shorten a step, not " + uneven);
            assertEquals(1, contacts.size());
            assertEquals(-775, west.centreOfMass().x, 5);
            assertEquals(50, east.velocity().x, 1e-3);
            assertEquals(2, physics.stats().scenes());
        }
    }

    @Test
    void aStackSlidesIntoAnotherSceneAsOneAndItsContactsLast() {
        RigidBody.Builder wide = RigidBody.builder(Collider.box(3, 0.2, 3)).kinematic(true);
        Entity tray = lab.world.create(Transform.at(660, 30, 0), wide.build());
        // It starts in the scene around 1,024 and goes to the one around zero.
        Entity lower = lab.crate(660, 30.35, 0);
        Entity upper = lab.crate(660, 30.85, 0);
        List<Contact> ended = new ArrayList<>();
        lab.physics.onContactEnd(ended::add);
        lab.run(0.5);
        double x = 660;
        for (int step = 0; x > 330; step++) {
            x -= Math.min(step * Lab.STEP * 3, 25) * Lab.STEP;
            double before = lab.position(tray).x;
            lab.world.set(tray, Transform.at(x, 30, 0));
            lab.step();
            assertEquals((x - before) / Lab.STEP, lab.body(tray).velocity().x, 1e-6);
            assertEquals(before, lab.position(lower).x, 0.05);
            assertEquals(0, lab.position(upper).sub(lab.position(lower)).distance(0, 0.5, 0), 0.02);
            assertEquals(0, lab.body(upper).velocity().y, 0.1);
        }
        assertEquals(List.of(), ended);
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, false", "true, true", "false, true"})
    void ridersAndLoadsStayAboardWhileTheGroundIsLate(boolean kinematic, boolean ofDebris) {
        var gate = new Semaphore(0);
        try (var jobs = new JobSystem(1);
                var world = new World();
                var streamer = new ChunkStreamer(new Plain(), Plain.SMALL);
                var physics = new Physics(world, jobs).attach(streamer)) {
            RigidBody deck = RigidBody.builder(Collider.box(6, 1, 3)).kinematic(kinematic).build();
            Entity carrier = world.create(Transform.at(0, 2.5, 0), deck);
            Collider box = Collider.box(0.5, 0.5, 0.5);
            RigidBody lower = ofDebris ? looseBox(box) : RigidBody.of(box);
            RigidBody upper = ofDebris ? looseBox(box) : RigidBody.of(box);
            world.create(Transform.at(-1, 3.25, 0), lower);
            world.create(Transform.at(-1, 3.75, 0), upper);
            var legs = CharacterController.person();
            world.create(Transform.at(1, 3, 0), legs);
            int waits = 0;
            try {
                for (int step = 0; step < 440; step++) {
                    if (step == 300) {
                        var _ = jobs.submitUrgent(() -> gate.acquireUninterruptibly());
                    } else if (step == 400) {
                        gate.release();
                    }
                    if (step < 300 || step >= 400) {
                        physics.awaitSettled();
                    }
                    double speed = Math.clamp(3 * (step - 10) * Lab.STEP, 0, 12);
                    Transform was = world.get(carrier, Transform.class);
                    if (kinematic) {
                        world.set(carrier, Transform.at(was.x() + speed * Lab.STEP, 2.5, 0));
                    } else {
                        // The rest makes up for the friction of the ground.
                        deck.setVelocity(at(speed + (speed > 0 ? 0.12 : 0), 0, 0))
                                .setSpin(at(0, 0, 0));
                    }
                    physics.step(Lab.STEP);
                    waits += lower.isWaiting() ? 1 : 0;
                }
            } finally {
                gate.release();
            }
            physics.awaitSettled();
            assertTrue(waits > 10 && !lower.isWaiting(), waits + " steps of waiting");
            Vector3d middle = deck.centreOfMass();
            assertEquals(0, lower.centreOfMass().sub(middle).distance(-1, 0.75, 0), 0.2);
            assertEquals(0, upper.centreOfMass().sub(middle).distance(-1, 1.25, 0), 0.2);
            assertEquals(0, legs.state().position().sub(middle).distance(1, 0.5, 0), 0.3);
        }
    }

    @Test
    void theTopOfAStackOfPiecesStaysAboardWhileItAloneWaits() {
        var gate = new Semaphore(0);
        try (var jobs = new JobSystem(1);
                var lab = new Lab(jobs)) {
            // Their tiles are ready along the track, but not those above them.
            for (int x = 2; x < 32; x += 4) {
                lab.crate(x, 2.25, 3.25);
            }
            RigidBody deck = RigidBody.builder(Collider.box(2, 1, 1.5)).kinematic(true).build();
            Entity train = lab.world.create(Transform.at(1.5, 2.5, 1.5), deck);
            RigidBody lower = looseBox(Collider.box(1, 0.5, 1));
            RigidBody upper = looseBox(Collider.box(1, 0.5, 1));
            lab.world.create(Transform.at(1.5, 3.25, 1.5), lower);
            lab.world.create(Transform.at(1.5, 3.75, 1.5), upper);
            lab.run(0.2);
            lab.settle();
            var _ = jobs.submitUrgent(() -> gate.acquireUninterruptibly());
            try {
                for (int step = 0; step < 150; step++) {
                    lab.world.set(
                            train,
                            Transform.at(1.5 + 1.5 * Math.pow(step * Lab.STEP, 2), 2.5, 1.5));
                    lab.physics.step(Lab.STEP);
                }
                assertTrue(upper.isWaiting());
                assertEquals(
                        0, upper.centreOfMass().sub(deck.centreOfMass()).distance(0, 1.25, 0), 0.2);
            } finally {
                gate.release();
            }
        }
    }

    private static RigidBody looseBox(Collider box) {
        return new RigidBody(
                new Body(RigidBody.of(box).body().settings, false, SleepDetector.ofDebris()));
    }

    @Test
    void bodiesInMorePlacesThanThereCanBeScenesShareThem() {
        try (var world = new World();
                var physics = new Physics(world)) {
            List<RigidBody> balls = scatter(world, 1600, 1024);
            for (int step = 0; step < 4; step++) {
                physics.awaitSettled();
                physics.step(Lab.STEP);
            }
            assertTrue(physics.stats().scenes() < 200, physics.stats().scenes() + " scenes");
            balls.forEach(ball -> assertEquals(-2 * 9.81 * Lab.STEP, ball.velocity().y, 1e-3));
        }
    }

    @Test
    void pastTheLastSceneAStepThrowsOnceAndBodiesWaitForOne() {
        try (var world = new World();
                var physics = new Physics(world)) {
            List<RigidBody> balls = scatter(world, 402, 40_000);
            physics.awaitSettled();
            var failure = assertThrows(IllegalStateException.class, () -> physics.step(Lab.STEP));
            assertTrue(failure.getMessage().contains("400 places"), failure::getMessage);
            physics.awaitSettled();
            physics.step(Lab.STEP);
            assertTrue(balls.getLast().isWaiting());
            world.query(RigidBody.class).entities().subList(0, 300).forEach(world::destroy);
            physics.step(Lab.STEP);
            physics.step(Lab.STEP);
            assertTrue(balls.stream().allMatch(ball -> ball.isClosed() || !ball.isWaiting()));
        }
    }

    private static List<RigidBody> scatter(World world, int count, double apart) {
        List<RigidBody> balls = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            balls.add(RigidBody.of(Collider.sphere(0.5)));
            world.create(
                    Transform.at(apart * (i % 40), 0, apart * Math.floorDiv(i, 40)),
                    balls.getLast());
        }
        return balls;
    }

    @ParameterizedTest
    @ValueSource(doubles = {1.0 / 60, 0.25})
    void aFastBodyCostsTilesAlongItsPathAndStopsAtAThinWall(double seconds) {
        lab.physics.configure(lab.physics.config().withFracture(false));
        lab.fill(70, 66, 66, 70 + 1 / 64.0, 78, 78, Lab.ROCK);
        lab.physics.configure(lab.physics.config().withGravity(0));
        RigidBody.Builder bullet = RigidBody.builder(Collider.sphere(0.05)).bounce(0).friction(2);
        Entity entity =
                lab.world.create(
                        Transform.at(1, 3, 3), bullet.build().setVelocity(at(144, 144, 144)));
        for (double time = 0; time < 1.4; time += seconds) {
            lab.settle();
            lab.physics.step(seconds);
        }
        assertTrue(
                lab.position(entity).x < 70 && lab.position(entity).y > 66,
                lab.position(entity).toString());
        assertTrue(
                lab.physics.stats().tilesBuilt() < 1000,
                lab.physics.stats().tilesBuilt() + " tiles");
    }

    @Test
    void aBodyThatIsStruckHardDoesNotOutrunItsGround() {
        lab.physics.configure(lab.physics.config().withGravity(0));
        RigidBody.Builder ball = RigidBody.builder(Collider.sphere(0.2)).bounce(1);
        Entity light = lab.world.create(Transform.at(2, 14, 2), ball.massKg(1).build());
        Entity bat = lab.world.create(Transform.at(2, 15, 2), ball.kinematic(true).build());
        lab.runUntil(2, lab.body(light)::isResting);
        for (int step = 0; step < 6; step++) {
            lab.world.set(bat, Transform.at(2, step == 0 ? 14.401 : -5, 2));
            lab.settle();
            lab.physics.step(0.1);
            assertTrue(lab.position(light).y > 2, lab.position(light).toString());
            if (step == 1) {
                lab.world.remove(bat, RigidBody.class);
            }
        }
        assertNotEquals(0, lab.body(light).velocity().y);
    }

    @Test
    void aLargeBodyWaitsOnlyForTheTilesThatItsPartsCanTouch() {
        var failing = new AtomicBoolean(true);
        var corner =
                new Plain() {
                    @Override
                    public void generate(VolumeBuilder out) {
                        Region region = out.region();
                        if (failing.get() && region.minX() > 8 * 64 && region.minZ() > 8 * 64) {
                            throw new UnsupportedOperationException();
                        }
                        super.generate(out);
                    }
                };
        Collider angle =
                Collider.compound()
                        .add(Collider.box(14, 0.5, 0.5), Transform.at(7, 0, 0))
                        .add(Collider.box(0.5, 0.5, 14), Transform.at(0, 0, 7))
                        .build();
        try (var broken = new Lab(new ChunkStreamer(corner, Plain.SMALL))) {
            Entity entity = broken.world.create(Transform.at(1, 3, 1), RigidBody.of(angle));
            int failures = 0;
            while (failing.get() || !broken.physics.settled()) {
                assertFalse(Thread.currentThread().isInterrupted());
                try {
                    broken.physics.step(Lab.STEP);
                } catch (TerrainException _) {
                    failures++;
                }
                if (failures > 0 && broken.body(entity).isResting()) {
                    failing.set(false);
                }
            }
            assertEquals(2.25, broken.position(entity).y, 0.01);
        }
    }

    @Test
    void aTerrainTakesOnePhysicsAtATime() {
        try (var first = new Lab();
                var world = new World();
                var second = new Physics(world)) {
            var refusal =
                    assertThrows(IllegalStateException.class, () -> second.attach(first.scene));
            assertTrue(refusal.getMessage().contains("other physics"));
            first.physics.close();
            second.attach(first.scene);
        }
    }
}

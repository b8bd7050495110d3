package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.EntityData;
import org.ragnavoxel.ecs.data.EntityFormat;
import org.ragnavoxel.ecs.data.EntityIds;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.saving.SavedEntities;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.FakeDisk;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.primitives.Primitive;

/** Joints, vehicles and boats that are saved and loaded in mid-motion. */
class MechanismSavingTest {
    @Test
    void aDrivenDoublePendulumGoesOnAsIfItHadNotBeenSaved() {
        compare(
                new Plain(),
                lab -> {
                    lab.fill(7.9, 2, 8.2, 8.1, 8, 8.4, Lab.WOOD);
                    Entity arm = ball(lab, 9, 7, 8);
                    Entity bob = ball(lab, 9, 6, 8);
                    lab.world.create(
                            Joint.toTerrain(lab.world, arm).hinge(at(8, 7, 8.15), at(0, 0, 1)),
                            JointMotor.atSpeed(-8, 5000));
                    lab.world.create(
                            Joint.between(lab.world, bob, arm)
                                    .spring(at(9, 6, 8), at(9, 7, 8), 2000, 50));
                },
                lab -> {
                    Entity hinge = lab.world.query(JointMotor.class).entities().getFirst();
                    Entity arm = lab.world.get(hinge, Joint.class).body().entity();
                    List<Entity> both =
                            new ArrayList<>(lab.world.query(RigidBody.class).entities());
                    both.remove(arm);
                    return lab.position(both.getFirst())
                            .setComponent(2, JointState.of(lab.world, hinge).position());
                },
                0.3);
    }

    @Test
    void aCarGoesOnRoundItsBend() {
        compare(
                new Plain(),
                lab -> {
                    Entity car = VehicleTest.car(lab.world, Transform.at(8, 2.7, 8), 1200);
                    lab.world.add(car, Saved.ALWAYS_LOADED);
                    lab.world.add(car, VehicleControls.of(0.6, 0.5));
                },
                MechanismSavingTest::onlyBody,
                0.3);
    }

    @Test
    void aBoatGoesOnSinking() {
        compare(
                new BuoyancyTest.Sea(),
                lab ->
                        lab.world.create(
                                Transform.at(8, BuoyancyTest.LEVEL - 0.3, 8),
                                RigidBody.of(
                                        BuoyancyTest.boat(
                                                Primitive.box(
                                                        at(0, 0, 0),
                                                        at(0.75, 0.25, 0.75),
                                                        Palette.AIR))),
                                Saved.WITH_CHUNK),
                MechanismSavingTest::onlyBody,
                0.02);
    }

    @Test
    void whatHangsWaitsForTheRestInWhicheverOrderTheyCome() {
        List<byte[]> parts = new ArrayList<>();
        try (var lab = new Lab()) {
            List<Entity> all = hangTwo(lab, 8, 9);
            lab.run(0.1);
            var ids = new EntityIds(lab.world);
            all.forEach(entity -> parts.add(EntityFormat.encode(ids.export(List.of(entity)))));
        }
        for (int[] order : new int[][] {{0, 1, 2, 3}, {3, 2, 1, 0}, {1, 3, 0, 2}, {2, 0, 3, 1}}) {
            try (var lab = new Lab()) {
                var ids = new EntityIds(lab.world);
                for (int index : order) {
                    List<EntityData> data = EntityFormat.decode(parts.get(index));
                    var _ = ids.load(data);
                    lab.run(0.3);
                    assertHanging(lab);
                }
                assertEquals(2, lab.world.query(Joint.class).count());
                lab.world.query(RigidBody.class).forEach(body -> assertFalse(body.isWaiting()));
            }
        }
    }

    @Test
    void aRopeAcrossChunksHoldsAsTheyComeAndGoAndABodyIsFreedIfItWentMeanwhile() {
        var streamer = new ChunkStreamer(new Plain(), Plain.SMALL, ChunkStore.inMemory());
        try (var lab = new Lab(streamer)) {
            SavedEntities.of(lab.world).setRadiusMetres(40);
            var focus = streamer.addFocus(at(16, 3, 8));
            lab.settle();
            List<Entity> all = hangTwo(lab, 15, 17);
            lab.run(0.1);
            for (double x : new double[] {70, 120, 60, 16, -38, 16}) {
                focus.setPosition(at(x, 3, 8));
                lab.run(0.3);
                assertHanging(lab);
                assertEquals(x == 16, all.stream().allMatch(lab.world::alive), "At " + x);
            }
            focus.setPosition(at(-38, 3, 8));
            lab.run(0.1);
            assertFalse(lab.world.alive(all.get(1)));
            lab.world.destroy(all.get(3));
            focus.setPosition(at(16, 3, 8));
            lab.run(1.5);
            assertTrue(lab.position(all.get(1)).y < 3);
        }
    }

    @Test
    void bodiesThatAreAlwaysLoadedKeepTheirJointFarFromAnyFocus() {
        var streamer = new ChunkStreamer(new Plain(), Plain.SMALL, ChunkStore.inMemory());
        try (var lab = new Lab(streamer)) {
            var focus = streamer.addFocus(at(8, 3, 8));
            lab.settle();
            Entity first = ball(lab, 8, 7, 8);
            Entity second = ball(lab, 9, 7, 8);
            lab.world.set(first, Saved.ALWAYS_LOADED);
            lab.world.set(second, Saved.ALWAYS_LOADED);
            Entity joint =
                    lab.world.create(Joint.between(lab.world, first, second).fixed(at(8, 7, 8)));
            lab.run(0.1);
            focus.setPosition(at(500, 3, 8));
            lab.run(0.2);
            assertTrue(lab.world.alive(joint));
            assertFalse(lab.body(first).isWaiting());
        }
    }

    @Test
    void aJointIsSavedOnlyIfItsBodiesAre() {
        ChunkStore store = ChunkStore.inMemory();
        try (var lab = open(new Plain(), store)) {
            Entity saved = ball(lab, 8, 7, 8);
            Entity unsaved = lab.crate(10, 7, 8);
            lab.world.create(Joint.toPoint(lab.world, saved).fixed(at(8, 7, 8)));
            lab.world.create(Joint.between(lab.world, unsaved, saved).fixed(at(9, 7, 8)));
        }
        try (var lab = open(new Plain(), store)) {
            lab.run(0.5);
            assertEquals(1, lab.world.query(Joint.class).count());
            assertEquals(7, onlyBody(lab).y, 0.01);
            lab.world.query(RigidBody.class).forEach(body -> assertFalse(body.isWaiting()));
        }
    }

    @Test
    void aQuickLoadTakesAWinchATrailerAndALiftsRiderBackAndTheyGoOnAlike() {
        var disk = new FakeDisk(true);
        try (var lab = open(new Plain(), disk)) {
            World world = lab.world;
            Entity load = ball(lab, 4, 4, 4);
            world.create(
                    Joint.toPoint(world, load).rope(at(4, 4, 4), at(4, 9, 4)),
                    JointMotor.atSpeed(-1, 500));
            Entity car = VehicleTest.car(world, Transform.at(14, 2.7, 8), 1200);
            Entity trailer = VehicleTest.car(world, Transform.at(14, 2.7, 12.5), 300);
            world.set(trailer, VehicleTest.CAR.withPower(0));
            world.add(car, VehicleControls.of(0.3, 0));
            world.add(car, Saved.ALWAYS_LOADED);
            world.add(trailer, Saved.WITH_CHUNK);
            world.create(Joint.between(world, trailer, car).ball(at(14, 2.7, 10.2)));
            Entity lift =
                    world.create(
                            Transform.at(8, 3, 8),
                            RigidBody.builder(Collider.box(2, 0.2, 2)).massKg(400).build(),
                            Saved.WITH_CHUNK);
            world.create(
                    Joint.toPoint(world, lift).slider(at(8, 3, 8), at(0, 1, 0)),
                    JointMotor.atSpeed(1, 20_000));
            Entity rider =
                    world.create(
                            Transform.at(8, 3.1, 8),
                            CharacterController.person().crouch(true),
                            Saved.ALWAYS_LOADED);
            lab.run(1);
            lab.streamer.saver().saveSlot("quick", () -> new byte[0]).join();
            lab.run(1);
            List<Entity> all = List.of(load, car, trailer, lift, rider);
            List<Vector3d> expected = all.stream().map(lab::position).toList();
            world.create(Joint.toPoint(world, car).fixed(lab.position(car)));
            lab.step();

            lab.streamer.close();
            disk.slots().load("quick");
            try (var again = new ChunkStreamer(new Plain(), Plain.SMALL, disk)) {
                var _ = again.addFocus(at(8, 3, 8));
                lab.physics.attach(again);
                lab.run(1);
                assertEquals(3, world.query(Joint.class).count());
                for (int i = 0; i < all.size(); i++) {
                    assertEquals(
                            0, lab.position(all.get(i)).distance(expected.get(i)), 0.3, "Of " + i);
                }
                CharacterController person = world.get(rider, CharacterController.class);
                assertTrue(person.isCrouching());
                assertEquals(Optional.of(lift), person.platform());
            }
        }
    }

    @Test
    void aGrabSlipsInASavedSceneHoweverFarItsHandHasJumped() {
        try (var lab = new Lab()) {
            Entity held = ball(lab, 8, 3, 8);
            Entity hand = lab.world.create(Transform.at(8, 3, 8), Saved.ALWAYS_LOADED);
            Entity grab =
                    lab.world.create(Joint.between(lab.world, held, hand).grab(at(8, 3, 8), 500));
            lab.run(0.1);
            lab.world.set(hand, Transform.at(2e7, 3, 8));
            lab.run(0.1);
            lab.scene.save(ChunkStore.inMemory());
            lab.run(1);
            assertFalse(lab.world.alive(grab));
            assertFalse(lab.body(held).isWaiting());
        }
    }

    @Test
    void aSaveInAQueryHasAJointThatHasNotHadAStep() {
        var disk = new FakeDisk(true);
        try (var lab = open(new Plain(), disk)) {
            Entity bob = ball(lab, 8, 7, 8);
            lab.world.create(Joint.toPoint(lab.world, bob).fixed(at(8, 7, 8)));
            lab.world
                    .query(RigidBody.class)
                    .forEach(_ -> lab.streamer.saver().saveSlot("early", () -> new byte[0]).join());
            lab.step();
        }
        for (boolean fromTheSlot : new boolean[] {false, true}) {
            if (fromTheSlot) {
                disk.slots().load("early");
            }
            try (var lab = open(new Plain(), disk)) {
                lab.run(0.5);
                assertEquals(1, lab.world.query(Joint.class).count());
                assertEquals(7, onlyBody(lab).y, 0.01);
            }
        }
    }

    /** Hangs a ball from a point, and a second from the first. Returns the balls and the joints. */
    private static List<Entity> hangTwo(Lab lab, double firstX, double secondX) {
        Entity first = ball(lab, firstX, 7, 8);
        Entity second = ball(lab, secondX, 7, 8);
        return List.of(
                first,
                second,
                lab.world.create(Joint.toPoint(lab.world, first).fixed(at(firstX, 7, 8))),
                lab.world.create(Joint.between(lab.world, second, first).fixed(at(firstX, 7, 8))));
    }

    private static void assertHanging(Lab lab) {
        for (Entity body : lab.world.query(RigidBody.class).entities()) {
            assertEquals(7, lab.position(body).y, 0.1);
        }
    }

    /** Runs for two seconds twice, once with a save after the first. */
    private static void compare(
            Plain source, Consumer<Lab> build, Function<Lab, Vector3d> result, double tolerance) {
        Vector3d expected;
        try (var lab = open(source, ChunkStore.inMemory())) {
            build.accept(lab);
            lab.run(2);
            expected = result.apply(lab);
        }
        ChunkStore store = ChunkStore.inMemory();
        try (var lab = open(source, store)) {
            build.accept(lab);
            lab.run(1);
            assertTrue(result.apply(lab).distance(expected) > 4 * tolerance);
        }
        try (var lab = open(source, store)) {
            lab.run(1);
            double least = Double.POSITIVE_INFINITY;
            // A body that has just been loaded waits a few steps for its ground.
            for (int step = 0; step < 5; step++) {
                least = Math.min(least, result.apply(lab).distance(expected));
                lab.step();
            }
            assertEquals(0, least, tolerance);
        }
    }

    private static Lab open(Plain source, ChunkStore store) {
        var lab = new Lab(new ChunkStreamer(source, Plain.SMALL, store));
        var _ = lab.streamer.addFocus(at(8, 3, 8));
        lab.settle();
        return lab;
    }

    private static Entity ball(Lab lab, double x, double y, double z) {
        return lab.world.create(
                Transform.at(x, y, z),
                RigidBody.builder(Collider.sphere(0.1)).massKg(5).build(),
                Saved.WITH_CHUNK);
    }

    private static Vector3d onlyBody(Lab lab) {
        assertEquals(1, lab.world.query(RigidBody.class).count());
        return lab.position(lab.world.query(RigidBody.class).entities().getFirst());
    }
}

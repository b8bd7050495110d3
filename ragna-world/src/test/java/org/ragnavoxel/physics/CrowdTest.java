package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.ROCK;
import static org.ragnavoxel.physics.Lab.at;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.jobs.JobSystem;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.StreamingConfig;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** What many characters share changes nothing for any of them. */
class CrowdTest {
    @Test
    void aRemoteCharacterBarsTheWayAndMeetsOthersOnceItIsLocal() {
        try (var lab = Lab.unbreakable()) {
            Walker remote = Walker.person(lab, 8, 2, 8);
            Walker local = Walker.person(lab, 6, 2, 8);
            lab.run(0.2);
            lab.world.add(remote.entity(), new Remote());
            local.move(3, 0, 0);
            lab.run(1);
            assertEquals(0.6, remote.feet().x - local.feet().x, 0.05);
            lab.world.add(local.entity(), new Remote());
            lab.step();
            lab.world.remove(remote.entity(), Remote.class);
            remote.move(-3, 0, 0);
            lab.run(0.5);
            assertEquals(0.6, remote.feet().x - local.feet().x, 0.05);
        }
    }

    @Test
    void manyTakeOnAllThreadsTheStepsThatEachWouldTakeAlone() {
        try (var jobs = new JobSystem(3);
                var lab = new Lab(jobs)) {
            lab.fill(0, 2, 9, 32, 2.25, 13, ROCK);
            List<CharacterController> crowd = new ArrayList<>();
            for (int i = 0; i < 64; i++) {
                crowd.add(CharacterController.person());
                lab.world.create(
                        Transform.at(2 + 3.5 * (i % 8), 2.3, 1 + 3.5 * (i >> 3)), crowd.getLast());
            }
            lab.run(0.3);
            for (int step = 0; step < 40; step++) {
                lab.settle();
                List<CharacterState> expected = new ArrayList<>();
                for (int i = 0; i < crowd.size(); i++) {
                    var input = new CharacterInput(at(0, 0, 2), step == i % 20 ? 0.5 : 0, false);
                    crowd.get(i).setInput(input);
                    expected.add(crowd.get(i).predict(crowd.get(i).state(), input, Lab.STEP));
                }
                lab.step();
                assertEquals(expected, crowd.stream().map(CharacterController::state).toList());
            }
            assertTrue(crowd.getFirst().state().position().z > 2);
        }
    }

    @Test
    void thoseWhoMeetEachOtherAndBodiesEndAsTheyWouldInASmallGame() {
        List<Object> alone = jostle(1, 1);
        List<Object> crowd = jostle(6, 1);
        assertEquals(alone, crowd.subList(0, 8));
        assertEquals(crowd, jostle(6, 6));
    }

    /**
     * Returns how groups of eight end who walk into each other, and from the second group on into a
     * crate, and then the contacts in their order.
     */
    private static List<Object> jostle(int groups, int workers) {
        try (var jobs = new JobSystem(workers);
                var lab = new Lab(jobs)) {
            List<Walker> crowd = new ArrayList<>();
            List<Entity> crates = new ArrayList<>();
            List<Object> contacts = new ArrayList<>();
            for (int group = 0; group < groups; group++) {
                double z = 3 + 4 * group;
                for (int i = 0; i < 8; i++) {
                    crowd.add(
                            Walker.person(
                                    lab, i % 2 == 0 ? 5 - 0.4 * i : 7 + 0.4 * i, 2, z + 0.03 * i));
                }
                if (group > 0) {
                    var crate = RigidBody.builder(Collider.box(0.5, 0.5, 0.5)).massKg(5).build();
                    crates.add(lab.world.create(Transform.at(5.8, 2.25, z), crate));
                }
            }
            var _ = lab.physics.onContactBegin(contact -> contacts.add(contact.point()));
            lab.run(0.1);
            for (int i = 0; i < crowd.size(); i++) {
                crowd.get(i).move(i % 2 == 0 ? 3 : -3, 0, 0);
            }
            lab.run(0.7);
            assertTrue(crowd.getFirst().feet().x < 6.9, "It has been stopped");
            crates.forEach(crate -> assertNotEquals(5.8, lab.position(crate).x, 0.01));
            List<Object> outcome = new ArrayList<>();
            crowd.forEach(walker -> outcome.add(walker.feet()));
            crates.forEach(crate -> outcome.add(lab.position(crate)));
            outcome.addAll(contacts);
            return outcome;
        }
    }

    @Test
    void withManyFociBodiesFallAndMeetTheGroundInScenesThatRunSideBySide() {
        try (var jobs = new JobSystem(4);
                var lab =
                        new Lab(
                                new ChunkStreamer(
                                        new Plain(),
                                        StreamingConfig.builder()
                                                .rings(0, 0, 0, 0)
                                                .playRadiusMetres(0)
                                                .build()),
                                jobs)) {
            lab.physics.configure(lab.physics.config().withFocusRadiusMetres(0));
            List<Entity> crates = new ArrayList<>();
            Set<Entity> landed = new HashSet<>();
            for (int i = 0; i < 32; i++) {
                var _ = lab.streamer.addFocus(at(5000 * i, 3, 0));
                crates.add(lab.crate(5000 * (i % 6) + 2, 3, 2 + (i / 6)));
            }
            var _ = lab.physics.onContact(contact -> landed.add(contact.entity()));
            lab.rest();
            assertEquals(6, lab.physics.stats().scenes());
            assertEquals(Set.copyOf(crates), landed);
            crates.forEach(crate -> assertEquals(2.25, lab.position(crate).y, 0.01));
        }
    }

    @Test
    void aCharacterWhoComesBackFindsTheGroundAsItIsNow() {
        try (var lab = Lab.unbreakable()) {
            Walker.person(lab, 20, 2, 20);
            Walker.person(lab, 28, 2, 28);
            for (double floor : new double[] {2, 2, 1.5}) {
                lab.fill(1, floor, 1, 3, 2.5, 3, 0);
                Walker visitor = Walker.person(lab, 2, 2.1, 2);
                lab.run(1);
                assertEquals(floor, visitor.feet().y, 0.01);
                lab.world.destroy(visitor.entity());
                // Its tiles are freed.
                lab.run(5.5);
            }
        }
    }

    @Test
    void anEditInTwoPlacesRebuildsNoTileBetweenThem() {
        try (var lab = Lab.unbreakable()) {
            for (int x = 2; x < 16; x += 4) {
                lab.crate(x, 2.25, 2);
            }
            lab.rest();
            long built = lab.physics.stats().tilesBuilt();
            lab.scene.stamp(
                    PrimitiveSet.of(
                            Primitive.sphere(at(2, 2, 3), 0.2, ROCK),
                            Primitive.sphere(at(14, 2, 3), 0.2, ROCK)));
            lab.settle();
            assertEquals(built + 2, lab.physics.stats().tilesBuilt());
        }
    }

    @Test
    void enginesShareTheCollidersOfEqualVoxelsAndNoOthers() {
        var cache = new ColliderCache(16 << 20);
        double low = heightOfFeet(cache, 1);
        assertEquals(0, cache.hits());
        assertEquals(low, heightOfFeet(cache, 1));
        assertTrue(cache.hits() > 0);
        assertEquals(low + 0.125, heightOfFeet(cache, 1.125), 0.01);
    }

    private static double heightOfFeet(ColliderCache cache, double floor) {
        try (var world = new World();
                var scene = new VoxelScene(Lab.PALETTE, 1, 1, 1);
                var physics = new Physics(world)) {
            scene.stamp(Primitive.box(at(6, 0, 6), at(2, 2 * floor, 2), ROCK));
            world.setResource(ColliderCache.class, cache);
            physics.attach(scene);
            var legs = CharacterController.person();
            world.create(Transform.at(6, 2.5, 6), legs);
            for (int step = 0; step < 60; step++) {
                physics.awaitSettled();
                physics.step(Lab.STEP);
            }
            assertTrue(legs.isOnGround());
            return legs.state().position().y;
        }
    }
}

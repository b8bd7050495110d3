package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.WOOD;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;

/** Joints that are fixed to voxels: a lamp on a rope from a gallows. */
class JointVoxelsTest {
    private static final Vector3d HOOK = at(18, 6, 16.125);
    private static final Vector3d LAMP = at(18, 5, 16.125);

    private final List<JointBreak.Why> breaks = new ArrayList<>();
    private Lab lab;
    private Entity lamp;
    private Entity rope;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itLetsGoWhenItsVoxelsAreDestroyedAndNoSooner(boolean streamed) {
        try (var _ = build(streamed)) {
            lab.fill(17.9, 6, 16, 19, 7, 17, AIR);
            lab.run(0.5);
            assertEquals(List.of(), breaks);
            assertEquals(5, lab.position(lamp).y, 0.01);
            lab.fill(17.5, 6, 16, 19, 7, 17, AIR);
            lab.run(1.5);
            assertEquals(List.of(JointBreak.Why.VOXELS_GONE), breaks);
            assertFalse(lab.world.alive(rope));
            assertEquals(2.1, lab.position(lamp).y, 0.05);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void undoingTheDamageToItsVoxelsRestoresItAndBuildingThemAgainDoesNot(boolean streamed) {
        try (var _ = build(streamed)) {
            for (int id : new int[] {AIR, Lab.ROCK, AIR}) {
                lab.terrain.checkpoint();
                lab.fill(17.5, 6, 16, 18.25, 6.25, 16.25, id);
                lab.run(0.4);
            }
            for (int undo = 0; undo < 3; undo++) {
                assertEquals(0, lab.world.query(Joint.class).count());
                assertTrue(lab.terrain.undo());
                lab.run(0.2);
            }
            assertEquals(1, lab.world.query(Joint.class).count());
            assertEquals(0, lab.position(lamp).distance(LAMP), 0.01);

            assertTrue(lab.terrain.redo());
            lab.run(0.4);
            assertTrue(lab.position(lamp).y < 4.5);
            assertTrue(lab.terrain.undo());
            lab.run(0.4);
            assertEquals(0, lab.position(lamp).distance(LAMP), 0.01);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itFollowsThemThroughFallSplitMergeAndUndo(boolean streamed) {
        try (var _ = build(streamed)) {
            lab.terrain.checkpoint();
            lab.fill(15, 2, 15, 17, 2.5, 17, AIR);
            lab.step();
            Entity gallows = lab.onlyPiece();
            assertEquals(gallows, base());
            assertEquals(0, hook().distance(HOOK), 0.01);
            lab.body(gallows).setVelocity(at(0, 0, 3));
            lab.run(4);
            assertTrue(hook().y < 3 && hook().distance(lab.position(lamp)) < 1.01);

            lab.terrain.checkpoint();
            Vector3d lying = hook();
            Transform pose = lab.world.get(gallows, Transform.class);
            Vector3d along = pose.rotation().transform(at(-1.2, 0.125, 0));
            lab.physics.carve(along.add(lying), 0.35);
            lab.settle();
            assertEquals(2, lab.debris().size());
            assertNotEquals(gallows, base());
            assertTrue(lab.body(base()).massKg() < 60, "It stays on the arm's end");
            assertEquals(0, hook().distance(lying), 0.05);

            lab.run(1);
            lying = hook();
            lab.physics.flushDebris();
            lab.run(0.2);
            assertEquals(Entity.NONE, base());
            assertEquals(0, hook().distance(lying), 0.1);

            assertTrue(lab.terrain.undo());
            lab.run(0.2);
            assertEquals(lab.onlyPiece(), base());
            assertTrue(lab.terrain.undo());
            lab.step();
            assertEquals(Entity.NONE, base());
            assertEquals(0, hook().distance(HOOK), 0.001);
            assertTrue(lab.position(lamp).distance(HOOK) < 1.1, "The lamp comes back with it");
            lab.run(0.1);
            assertTrue(lab.body(lamp).velocity().length() < 1.5);

            assertTrue(lab.terrain.redo());
            lab.run(0.2);
            assertEquals(lab.onlyPiece(), base());
            assertEquals(List.of(), breaks);

            lab.physics.carve(hook(), 0.4);
            lab.run(0.1);
            assertEquals(List.of(JointBreak.Why.VOXELS_GONE), breaks);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPieceThatIsMergedFromTheAirTakesItsJointDownAndIsNotMergedOtherwise(boolean streamed) {
        try (var _ = build(streamed)) {
            lab.physics.configure(lab.physics.config().withMaxDebris(0));
            lab.fill(17, 5, 15, 17.25, 7, 17, AIR);
            lab.settle();
            Entity arm = lab.onlyPiece();
            Entity pin = lab.world.create(Joint.toPoint(lab.world, arm).fixed(lab.position(arm)));
            lab.run(4);
            assertEquals(arm, lab.onlyPiece());
            lab.world.destroy(pin);
            lab.physics.flushDebris();
            lab.run(0.2);
            assertEquals(Entity.NONE, base());
            assertEquals(0, hook().distance(18, 2, 16.125), 0.05);
            assertEquals(List.of(), breaks);
        }
    }

    @Test
    void aDoorFallsWithItsWallAndStandsInItAgainAfterAnUndo() {
        try (var yard = new Lab()) {
            yard.fill(14, 2, 16, 19, 5, 16.25, Lab.ROCK);
            yard.fill(16, 2, 16, 17.125, 4.125, 16.25, AIR);
            Vector3d place = at(16.5625, 3.06, 16.125);
            Entity door =
                    yard.world.create(
                            Transform.at(place),
                            RigidBody.builder(Collider.box(1, 2, 0.06)).massKg(30).build());
            for (double y : new double[] {2.6, 3.8}) {
                yard.world.create(
                        Joint.toTerrain(yard.world, door)
                                .hinge(at(16.04, y, 16.125), at(0, 1, 0))
                                .withLimits(-1.5, 1.5)
                                .withFriction(5));
            }
            yard.rest();
            yard.terrain.checkpoint();
            yard.fill(13, 2, 15, 20, 2.25, 17, AIR);
            yard.step();
            yard.body(yard.onlyPiece()).setVelocity(at(0, 1, 2)).setSpin(at(1.5, 0, 0));
            for (int step = 0; step < 240; step++) {
                yard.step();
                assertTrue(yard.body(door).velocity().length() < 15);
            }
            assertTrue(yard.position(door).y < 2.7);
            assertEquals(2, Joints.of(yard.physics).attachedTo(yard.onlyPiece()).size());

            assertTrue(yard.terrain.undo());
            yard.run(1);
            assertEquals(place.y, yard.position(door).y, 0.01);
            assertEquals(0.52, yard.position(door).distance(16.04, place.y, place.z), 0.01);
            assertTrue(yard.body(door).spin().length() < 0.5);
        }
    }

    private Lab build(boolean streamed) {
        lab = Lab.of(streamed);
        var _ = Joints.of(lab.physics).onBreak(broken -> breaks.add(broken.why()));
        lab.fill(16, 2, 16, 16.25, 6.25, 16.25, WOOD);
        lab.fill(16, 6, 16, 18.25, 6.25, 16.25, WOOD);
        lamp = lab.world.create(Transform.at(LAMP), RigidBody.of(Collider.box(0.2, 0.2, 0.2)));
        rope = lab.world.create(Joint.toTerrain(lab.world, lamp).rope(LAMP, HOOK));
        lab.rest();
        return lab;
    }

    private Entity base() {
        return lab.world.get(rope, Joint.class).base().entity();
    }

    private Vector3d hook() {
        return JointEnd.placeOf(lab.world, lab.world.get(rope, Joint.class).base()).position();
    }
}

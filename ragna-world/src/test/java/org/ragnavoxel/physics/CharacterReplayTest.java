package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.ROCK;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.ecs.data.EntityFormat;
import org.ragnavoxel.ecs.data.EntityIds;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.primitives.Primitive;

/** A character's steps can be taken again from a state and its inputs. */
class CharacterReplayTest {
    record Snapshot(CharacterState state, CharacterInput input) {}

    @AutoClose private final Lab lab = Lab.unbreakable();

    @Test
    void predictedStepsAreTheVeryStepsThatItTakes() {
        furnish(lab);
        Walker walker = Walker.person(lab, 8, 3, 8);
        lab.run(0.1);
        List<CharacterInput> inputs = inputs();
        List<CharacterState> states = new ArrayList<>(List.of(walker.legs().state()));
        for (CharacterInput input : inputs) {
            walker.legs().setInput(input);
            lab.step();
            states.add(walker.legs().state());
        }
        assertTrue(states.stream().anyMatch(CharacterState::isSwimming));
        assertTrue(states.stream().anyMatch(CharacterState::isCrouching));
        assertTrue(states.stream().anyMatch(state -> state.platform().isPresent()));
        CharacterState replayed = states.getFirst();
        for (int step = 0; step < inputs.size(); step++) {
            replayed = walker.legs().predict(replayed, inputs.get(step), Lab.STEP);
            assertEquals(states.get(step + 1), replayed, "Step " + step);
        }
        assertEquals(states.getLast(), walker.legs().state());
    }

    @Test
    void anotherWorldGoesOnFromASentStateOrASavedCharacter() {
        try (var client = Lab.unbreakable()) {
            List<CharacterInput> inputs = inputs();
            for (Lab each : List.of(lab, client)) {
                each.fill(9, 2, 4, 12, 2.375, 12, ROCK);
                ComponentRegistry.of(each.world).register("test:snapshot", Snapshot.class);
            }
            var builder =
                    CharacterController.builder()
                            .massKg(55)
                            .crouchHeightMetres(0.9)
                            .stepMetres(0.4);
            Walker server = Walker.of(lab, 8, 2, 8, builder);
            lab.run(0.1);
            server.legs().setInput(new CharacterInput(at(3, 0, 1), 1, true));
            lab.run(0.2);
            lab.world.add(
                    server.entity(), new Snapshot(server.legs().state(), server.legs().input()));
            byte[] bytes =
                    EntityFormat.encode(new EntityIds(lab.world).export(List.of(server.entity())));
            Entity loaded = new EntityIds(client.world).load(EntityFormat.decode(bytes)).getFirst();
            var copy = client.world.get(loaded, CharacterController.class);
            assertEquals(
                    new Snapshot(copy.state(), copy.input()),
                    client.world.get(loaded, Snapshot.class));
            assertEquals(
                    List.of(55.0, 0.9, 0.4),
                    List.of(copy.massKg(), copy.heightMetres(), copy.stepMetres()));
            // Its first step in a new world is spent waiting for the ground.
            client.step();
            for (int step = 0; step < 100; step++) {
                server.legs().setInput(inputs.get(step));
                if (step == 50) {
                    CharacterState right = copy.state();
                    client.world.set(loaded, Transform.at(20, 5, 20));
                    client.run(0.1);
                    copy.setState(right);
                }
                copy.setInput(inputs.get(step));
                lab.step();
                client.step();
                assertEquals(server.legs().state(), copy.state(), "Step " + step);
                assertEquals(server.feet(), client.position(loaded));
            }
        }
    }

    @Test
    void statesAndPredictionsSeeAtOnceWhatTheGameHasSet() {
        try (var room = new Lab()) {
            var legs = CharacterController.person();
            Entity entity = room.world.create(Transform.at(6, 2, 6), legs);
            assertEquals(at(6, 2, 6), legs.state().position());
            room.run(0.2);
            CharacterState standing = legs.state();
            room.world.set(entity, Transform.at(9, 2, 9));
            assertEquals(at(9, 2, 9), legs.state().position());
            room.world.set(entity, Transform.at(12, 2, 9));
            legs.setState(standing);
            room.step();
            assertEquals(0, room.position(entity).distance(6, 2, 6), 1e-3);

            RigidBody wall = RigidBody.builder(Collider.box(0.2, 3, 3)).kinematic(true).build();
            room.world.create(Transform.at(6.6, 3.5, 6), wall);
            CharacterState state = standing;
            for (int step = 0; step < 20; step++) {
                state = legs.predict(state, new CharacterInput(at(3, 0, 0), 0, false), Lab.STEP);
            }
            assertEquals(6.2, state.position().x, 0.01);
        }
    }

    @Test
    void withoutGroundAPredictionWaitsAndBadInputIsRefused() {
        Walker walker = Walker.person(lab, 8, 2, 8);
        CharacterState unplaced = CharacterController.person().state();
        assertSame(unplaced, walker.legs().predict(unplaced, CharacterInput.NONE, Lab.STEP));
        lab.run(0.1);
        assertSame(unplaced, walker.legs().predict(unplaced, CharacterInput.NONE, Lab.STEP));
        assertThrows(
                IllegalArgumentException.class,
                () -> walker.legs().predict(unplaced, CharacterInput.NONE, 0));
        assertThrows(
                IllegalArgumentException.class, () -> new CharacterInput(at(0, 0, 101), 0, false));
        assertThrows(
                IllegalArgumentException.class,
                () -> new CharacterInput(at(0, 0, 0), Double.NaN, false));
        assertThrows(IllegalArgumentException.class, () -> new Ladder(0, 3));
        assertThrows(
                IllegalArgumentException.class,
                CharacterController.builder().crouchHeightMetres(0.5)::build);
    }

    /** Makes a pen with a hump, steps, a pool, a crate and another person. */
    private static void furnish(Lab lab) {
        lab.fill(4.5, 2, 4.5, 11.5, 6, 11.5, ROCK);
        lab.fill(5, 2, 5, 11, 6, 11, AIR);
        lab.scene.stamp(Primitive.sphere(at(6, 1, 6), 1.8, ROCK));
        lab.fill(9, 2, 5, 11, 2.3, 7, ROCK);
        lab.fill(5, 0.5, 9, 7, 2, 11, Lab.WATER);
        lab.fill(5, 2, 9, 7, 4, 11, Lab.WATER);
        var slab = RigidBody.builder(Collider.box(2, 0.3, 2)).kinematic(true).build();
        lab.world.create(
                Transform.at(8.5, 2.2, 8.5).withRotation(new Quaterniond().rotateXYZ(0.1, 0.5, 0)),
                slab);
        Walker.person(lab, 10.5, 2, 10.5);
    }

    private static List<CharacterInput> inputs() {
        var random = new SplittableRandom(3);
        List<CharacterInput> inputs = new ArrayList<>();
        for (int turn = 0; turn < 40; turn++) {
            Vector3d move = at(random.nextDouble(2, 7), 0, 0).rotateY(random.nextDouble(7));
            for (int step = 0; step < 30; step++) {
                inputs.add(
                        new CharacterInput(move, random.nextInt(60) == 0 ? 1 : 0, turn % 5 == 1));
            }
        }
        return inputs;
    }
}

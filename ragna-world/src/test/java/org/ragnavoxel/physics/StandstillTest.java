package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.ROCK;
import static org.ragnavoxel.physics.Lab.WATER;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.primitives.Primitive;

/** A character who stands still skips its steps, and still notices all that a step would. */
class StandstillTest {
    @AutoClose private final Lab lab = Lab.unbreakable();
    private final Walker walker = Walker.person(lab, 7.7, 2.5, 7.7);

    @Test
    void itSkipsOnASlopeAndGoesOnSkippingWhileOtherGroundChanges() {
        lab.scene.stamp(Primitive.sphere(at(7, 0.5, 7), 2, ROCK));
        Walker.person(lab, 14, 2, 14);
        standStill();
        long before = skipped();
        lab.fill(13, 1.5, 13, 15, 2, 15, AIR);
        follow(20);
        assertEquals(before + 20, skipped());
    }

    @Test
    void itFallsRisesAndSwimsAsItsGroundChanges() {
        standStill();
        lab.fill(7, 1, 7, 8.5, 2, 8.5, AIR);
        standStill();
        assertEquals(1, walker.feet().y, 0.01);
        lab.fill(7, 1, 7, 8.5, 1.2, 8.5, ROCK);
        standStill();
        assertEquals(1.2, walker.feet().y, 0.01);
        lab.fill(7, 1.2, 7, 8.5, 4, 8.5, WATER);
        lab.run(0.1);
        assertTrue(walker.legs().state().isSwimming());
    }

    @Test
    void itObeysAtOnceAndStandsUpWhenTheCeilingGoes() {
        standStill();
        walker.legs().jump(0.3);
        follow(1);
        assertTrue(walker.feet().y > 2.01);
        standStill();
        walker.move(1, 0, 0);
        follow(5);
        assertTrue(walker.feet().x > 7.72);
        walker.legs().setInput(new CharacterInput(at(0, 0, 0), 0, true));
        standStill();
        lab.fill(7, 3.5, 7, 9, 4, 9, ROCK);
        lab.run(0.1);
        walker.legs().setInput(new CharacterInput(at(0, 0, 0), 0, false));
        standStill();
        assertTrue(walker.legs().state().isCrouching());
        lab.fill(7, 3.5, 7, 9, 4, 9, AIR);
        lab.run(0.1);
        assertFalse(walker.legs().state().isCrouching());
    }

    @Test
    void aBodyThatComesFromAnySidePushesIt() {
        for (Vector3d way : List.of(at(1, 0, 0), at(-1, 0, 0), at(0, 0, 1), at(0, 0, -1))) {
            Vector3d start = walker.feet();
            Vector3d place = new Vector3d(start).fma(-3, way).add(0, 1, 0);
            Entity block =
                    lab.world.create(
                            Transform.at(place),
                            RigidBody.builder(Collider.box(1, 2, 1)).kinematic(true).build());
            standStill();
            for (int step = 0; step < 60; step++) {
                lab.world.set(block, Transform.at(place.fma(0.05, way)));
                lab.step();
            }
            assertTrue(walker.feet().sub(start).dot(way) > 0.7);
            lab.world.destroy(block);
            standStill();
        }
    }

    private void standStill() {
        lab.run(0.1);
        follow(60);
        long before = skipped();
        follow(3);
        assertEquals(before + 3, skipped());
    }

    /** Compares each step with a predicted one, which is always worked out in full. */
    private void follow(int steps) {
        CharacterController legs = walker.legs();
        for (int step = 0; step < steps; step++) {
            CharacterState expected = legs.predict(legs.state(), legs.input(), Lab.STEP);
            lab.step();
            assertEquals(expected, legs.state());
        }
    }

    private long skipped() {
        return walker.legs().character.standstill.skipped();
    }
}

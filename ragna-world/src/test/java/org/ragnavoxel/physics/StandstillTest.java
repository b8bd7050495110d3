package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.ROCK;
import static org.ragnavoxel.physics.Lab.WATER;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.voxel.primitives.Primitive;

/** A character who stands still skips its steps, and still notices all that a step would. */
class StandstillTest {
    private final Lab lab = Lab.unbreakable();
    private final Walker walker = Walker.person(lab, 7.7, 2.5, 7.7);

    @AfterEach
    void close() {
        lab.close();
    }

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
    void aBodyThatComesNearPushesIt() {
        Entity wall =
                lab.world.create(
                        Transform.at(4, 3, 7.7),
                        RigidBody.builder(Collider.box(0.2, 2, 2)).kinematic(true).build());
        standStill();
        for (int step = 1; step <= 80; step++) {
            lab.world.set(wall, Transform.at(4 + 0.05 * step, 3, 7.7));
            lab.step();
        }
        assertTrue(walker.feet().x > 8.2);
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

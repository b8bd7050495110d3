package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;

import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;

class CharacterTest {
    @AutoClose private final Lab lab = new Lab();
    private final CharacterController person = CharacterController.person();
    private final Entity entity = lab.world.create(Transform.at(4, 2.5, 16), person);

    @Test
    void walksAcrossSeamsAndThroughFoliageAtItsSpeed() {
        lab.fill(10, 2, 15, 11, 4, 17, Lab.LEAVES);
        lab.runUntil(2, person::isOnGround);
        person.move(at(5, 0, 0));
        for (int step = 0; step < 240; step++) {
            lab.step();
            assertTrue(person.isOnGround());
        }
        assertEquals(0, feet().distance(23.8, 2, 16), 0.1);
        assertEquals(
                Optional.of(entity),
                lab.physics.raycast(at(30, 3, 16), at(-1, 0, 0), 10).orElseThrow().entity());
    }

    @Test
    void climbsStairsStaysOnThemGoingDownAndStopsAtAWall() {
        for (int stair = 1; stair <= 4; stair++) {
            lab.fill(5 + stair * 0.5, 2, 12, 12, 2 + stair * 0.4375, 20, Lab.ROCK);
        }
        lab.fill(10, 2, 12, 12, 4.5, 20, Lab.ROCK);
        person.move(at(3, 0, 0));
        lab.run(4);
        assertEquals(0, feet().distance(9.7, 3.75, 16), 0.05);
        person.move(at(-3, 0, 0));
        for (int step = 0; step < 120; step++) {
            lab.step();
            assertTrue(person.isOnGround());
        }
        assertEquals(2, feet().y, 0.01);
    }

    @Test
    void jumpsAsHighAsAskedAndOnlyFromTheGround() {
        lab.runUntil(2, person::isOnGround);
        assertTrue(person.jump(1.2));
        double highest = 0;
        do {
            lab.step();
            highest = Math.max(highest, feet().y);
            assertTrue(person.isOnGround() || !person.jump(1));
        } while (!person.isOnGround());
        assertEquals(3.2, highest, 0.02);

        lab.fill(5, 2, 12, 12, 3, 20, Lab.ROCK);
        person.move(at(3, 0, 0));
        lab.run(1);
        person.jump(1.2);
        lab.run(1.5);
        assertEquals(3, feet().y, 0.01);
    }

    @Test
    void walksUpASlopeButNotUpACliff() {
        ramp(6, 14, Math.tan(Math.toRadians(45)), 2);
        ramp(14, 18, Math.tan(Math.toRadians(72)), 10);
        person.move(at(3, 0, 0));
        lab.run(8);
        assertEquals(14, feet().x, 0.4);
        assertEquals(9.9, feet().y, 0.1);
        for (int step = 0; step < 300; step++) {
            person.jump(1);
            lab.step();
            assertTrue(feet().y < 11, () -> "Jumped up to " + feet());
        }
    }

    @Test
    void floatsDivesAndClimbsOutOfWater() {
        lab.fill(0, 2, 12, 12, 6, 20, Lab.WATER);
        lab.fill(12, 2, 12, 20, 6.25, 20, Lab.ROCK);
        lab.run(5);
        assertTrue(person.isSwimming());
        assertEquals(6 - 0.75 * 1.8, feet().y, 0.1);
        person.move(at(1, -2, 0));
        lab.run(1);
        assertTrue(feet().y < 3.2);
        assertFalse(person.jump(1));
        person.move(at(2, 2, 0));
        lab.run(5);
        assertTrue(person.jump(2));
        lab.run(2);
        assertTrue(person.isOnGround() && !person.isSwimming());
        assertEquals(6.25, feet().y, 0.01);
    }

    @Test
    void isLiftedByRaisedGround() {
        lab.runUntil(2, person::isOnGround);
        lab.fill(2, 2, 14, 6, 2.25, 18, Lab.ROCK);
        lab.run(0.3);
        assertEquals(0, feet().distance(4, 2.25, 16), 0.02);
        lab.fill(0, 2, 0, 20, 15, 32, Lab.ROCK);
        lab.run(0.5);
        assertEquals(0, feet().distance(4, 15, 16), 0.02);
    }

    @Test
    void shovesALightBodyButNotAHeavyOne() {
        Entity light =
                lab.world.create(
                        Transform.at(6, 2.5, 16),
                        RigidBody.builder(Collider.box(1, 1, 1)).massKg(20).build());
        Entity heavy =
                lab.world.create(Transform.at(10, 2.5, 16), RigidBody.of(Collider.box(1, 1, 3)));
        person.move(at(2, 0, 0));
        lab.run(5);
        assertEquals(9, lab.position(light).x, 0.2);
        assertEquals(10, lab.position(heavy).x, 0.05);
    }

    @Test
    void misuseThrows() {
        assertThrows(IllegalArgumentException.class, () -> person.move(at(0, Double.NaN, 0)));
        assertThrows(IllegalArgumentException.class, () -> person.jump(-1));
        assertThrows(
                IllegalArgumentException.class,
                CharacterController.builder().radiusMetres(2)::build);
        lab.step();
        lab.world.remove(entity, Transform.class);
        lab.step();
        assertThrows(IllegalStateException.class, person::isOnGround);
    }

    private void ramp(int fromX, int toX, double slope, int fromY) {
        lab.scene.fillColumns(
                new Vector3i(64 * fromX, 0, 64 * 14),
                new Vector3i(64 * toX, 2048, 64 * 18),
                Lab.ROCK,
                (x, _) -> (int) (64 * fromY + slope * (x - 64 * fromX)));
    }

    private Vector3d feet() {
        return lab.position(entity);
    }
}

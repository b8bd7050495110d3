package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.physics.Lab.at;
import static org.ragnavoxel.voxel.Palette.AIR;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;

/** A frozen piece does not stay in the air, however its support goes. */
class FrozenHeapTest {
    @AutoClose private final Lab lab = new Lab();
    private Entity platform;

    @BeforeEach
    void placePlatform() {
        platform =
                lab.world.create(
                        Transform.at(13, 3.75, 16),
                        RigidBody.builder(Collider.box(6, 0.5, 2)).kinematic(true).build());
        lab.run(0.1);
    }

    @Test
    void itFallsWhenThePlatformUnderItIsTeleported() {
        Entity box = piece(13, 4, 16, 0.25);
        freeze(box);
        lab.world.set(platform, Transform.at(13, 3.75, 28));
        lab.run(1);
        assertEquals(2.125, lab.position(box).y, 0.05);
    }

    @Test
    void itRidesOrFallsWhenThePieceUnderItCreepsAway() {
        // The plank's end is further from the platform than that keeps pieces loose.
        Entity plank = piece(7, 4, 16, 9);
        Entity box = piece(7.5, 4.265625, 16, 0.25);
        freeze(box);
        for (int step = 1; step <= 400; step++) {
            lab.world.set(platform, Transform.at(13 + 0.2 * step * Lab.STEP, 3.75, 16));
            lab.step();
        }
        lab.run(1);
        double end = lab.body(plank).bounds().min().x();
        assertTrue(end > 8, "The plank ends at " + end);
        assertTrue(
                lab.position(box).x > end || lab.position(box).y < 2.5,
                () -> "It floats at " + lab.position(box) + ", and the plank ends at " + end);
    }

    /** Adds so many pieces elsewhere that those at rest are frozen. */
    private void freeze(Entity piece) {
        for (int i = 0; i < 100; i++) {
            cutOut(2 + 0.5 * (i % 10), 2.015625, 2 + 0.5 * Math.floorDiv(i, 10), 0.25);
        }
        lab.settle();
        lab.debris().forEach(each -> lab.body(each).setVelocity(at(0, 0, 0)));
        lab.runUntil(0.5, () -> lab.body(piece).isResting());
    }

    private Entity piece(double x, double y, double z, double length) {
        List<Entity> before = lab.debris();
        cutOut(x, y, z, length);
        lab.settle();
        List<Entity> added = new ArrayList<>(lab.debris());
        added.removeAll(before);
        assertEquals(1, added.size());
        return added.getFirst();
    }

    private void cutOut(double x, double y, double z, double length) {
        lab.fill(x, y, z, x + length, y + 0.265625, z + 0.25, Lab.WOOD);
        lab.fill(x, y + 0.25, z, x + length, y + 0.265625, z + 0.25, AIR);
    }
}

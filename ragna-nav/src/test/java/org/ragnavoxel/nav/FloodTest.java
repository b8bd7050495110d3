package org.ragnavoxel.nav;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.nav.Level.FLOOR;

import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.liquid.LiquidSource;
import org.ragnavoxel.objects.Transform;

class FloodTest {
    @Test
    void aMoatIsDeepWaterWhileItStillFills() {
        try (var level = Level.flat(1, 1)) {
            level.box(3, FLOOR, 1, 9, FLOOR + 4, 4, Level.STONE);
            level.box(3.25, FLOOR, 1.25, 8.75, FLOOR + 4, 3.75, Level.AIR);
            level.box(5, 0.5, 1.25, 7, FLOOR, 3.75, Level.AIR);
            var from = new Vector3d(6, 0.5, 1.75);
            var to = new Vector3d(6, 0.5, 3.25);
            NavProfile wader = Level.PLODDER.withSwimming(false);
            assertTrue(level.path(wader, from, to).reachesGoal());

            level.world.create(Transform.at(6, 0.6, 2.5), new LiquidSource("flood", 4));
            level.run(3.1);
            assertFalse(level.engine.resource(LiquidFlow.class).isStill());
            assertFalse(level.path(wader, from, to).reachesGoal());
            NavPath dive =
                    level.path(
                            NavProfile.swimmer(0.2, 0.4), from.add(0, 0.5, 0), to.add(0, 0.5, 0));
            assertTrue(dive.reachesGoal());
        }
    }
}

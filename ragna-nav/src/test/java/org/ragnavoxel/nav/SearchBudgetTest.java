package org.ragnavoxel.nav;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.nav.Level.FLOOR;
import static org.ragnavoxel.nav.Level.STONE;
import static org.ragnavoxel.nav.Level.at;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.physics.CharacterController;

/** A search that is too long for one step. */
class SearchBudgetTest {
    private static final NavProfile RAT =
            NavProfile.of(
                            CharacterController.builder()
                                    .radiusMetres(0.1)
                                    .heightMetres(0.4)
                                    .stepMetres(0.1)
                                    .build())
                    .withJumps(0, 0, 0);

    @Test
    void itGoesOnInSlicesWhileOthersAreAnsweredAndTheWorldChanges() {
        try (Level level = Level.flat(2, 2)) {
            // Posts make many polygons, and the wall has the search visit most of them.
            for (double z = 0.5; z < 32; z += 0.75) {
                level.box(0, FLOOR, z, 30, FLOOR + 0.5, z + 0.125, STONE);
            }
            for (double x = 0.125; x < 30; x += 0.75) {
                level.box(x, FLOOR, 0, x + 0.625, FLOOR + 0.5, 32, Level.AIR);
            }
            level.box(29.5, FLOOR, 0, 30, FLOOR + 0.5, 31, STONE);
            Navigation navigation = level.navigation;
            NavPath whole = level.path(RAT, at(0.5, 0.2), at(31, 1));
            assertTrue(whole.reachesGoal());

            Atlas atlas = Objects.requireNonNull(navigation.atlas());
            long before = atlas.work();
            CompletableFuture<NavPath> again = navigation.findPath(RAT, at(0.5, 0.2), at(31, 1));
            assertFalse(again.isDone());
            for (int step = 0; !again.isDone(); step++) {
                assertTrue(atlas.work() - before < 2 * 2700 && step < 100);
                assertTrue(
                        navigation.findPath(RAT, at(0.5, 0.2), at(3.5, 3.2)).join().reachesGoal());
                if (step == 1) {
                    level.terrain().setVoxel(31 * 64, 10, 64, Level.AIR).join();
                    navigation.prepare(RAT, at(31, 1), 0);
                }
                before = atlas.work();
                navigation.update();
                navigation.awaitWork();
            }
            assertEquals(whole, again.join());
        }
    }
}

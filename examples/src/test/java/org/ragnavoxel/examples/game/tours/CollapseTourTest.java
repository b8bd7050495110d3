package org.ragnavoxel.examples.game.tours;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.physics.Debris;

class CollapseTourTest {
    /** The house has broken up by then. */
    private static final int STEPS = 440;

    @Test
    void theHouseStandsUntilTheLastCutAndBreaksUpWithNoVoxelLostUnlessAPieceVanishes() {
        try (var game = Glade.open(TourName.COLLAPSE.equip(new Glade()))) {
            var tour = new CollapseTour(game);
            assertTrue(game.awaitSettled() && tour.begin());
            for (int step = 1; step <= STEPS; step++) {
                assertTrue(game.awaitSettled());
                tour.steer(step);
                assertTrue(game.step(Tour.STEP_SECONDS));
                tour.observe(step);
            }
            game.physics().awaitSettled();
            assertEquals(0, figure(tour, "earlyFailures"));
            assertTrue(figure(tour, "cutToFailMs") > 0);
            assertTrue(figure(tour, "looseBodies") >= 1000, game.physics().stats()::toString);
            assertEquals(0, figure(tour, "fellThrough"));
            assertEquals(0, figure(tour, "voxelsLost"));

            // That also spares the closing game the merging of them all.
            long voxels = 0;
            for (Entity piece : game.world().query(Debris.class).entities()) {
                voxels += game.world().get(piece, Debris.class).voxels();
                game.world().destroy(piece);
            }
            assertEquals((double) voxels, figure(tour, "voxelsLost"));
        }
    }

    private static double figure(Tour tour, String name) {
        var report = new Report();
        tour.addTo(report);
        Matcher field = Pattern.compile("\"" + name + "\": *([^,\\s]+)").matcher(report.toString());
        assertTrue(field.find(), report::toString);
        return Double.parseDouble(field.group(1));
    }
}

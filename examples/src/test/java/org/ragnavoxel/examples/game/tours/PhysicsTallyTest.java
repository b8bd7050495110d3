package org.ragnavoxel.examples.game.tours;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.CollisionLayer;
import org.ragnavoxel.physics.RigidBody;

class PhysicsTallyTest {
    @Test
    void fellThroughCountsWhatSinksIntoTheGroundAndNothingElse() {
        try (var game = Glade.open()) {
            var tally = new PhysicsTally(game);
            var ghosts = new CollisionLayer(9);
            game.physics()
                    .configure(
                            game.physics()
                                    .config()
                                    .withCollision(ghosts, CollisionLayer.TERRAIN, false));
            assertTrue(game.step(Tour.STEP_SECONDS) && game.awaitSettled());

            game.world().create(above(6), RigidBody.of(Collider.sphere(0.2)));
            game.world().create(above(7), CharacterController.person());
            requireAfterASecond(0, game, tally);
            game.world().create(above(9), RigidBody.of(Collider.sphere(0.2)), ghosts);
            requireAfterASecond(1, game, tally);
            game.world().create(above(10), CharacterController.person(), ghosts);
            requireAfterASecond(2, game, tally);
        }
    }

    private static Transform above(double x) {
        return Transform.at(x, Glade.GROUND + 0.5, 8);
    }

    private static void requireAfterASecond(int fallen, Sandbox game, PhysicsTally tally) {
        for (int step = 0; step < 60; step++) {
            tally.awaitColliders();
            game.physics().step(Tour.STEP_SECONDS);
            tally.observe(step);
        }
        var report = new Report();
        tally.addTo(report);
        assertTrue(
                report.toString().contains("\"fellThrough\": " + fallen + ","), report.toString());
    }
}

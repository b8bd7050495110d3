package org.ragnavoxel.examples.game.tours;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.CollisionLayer;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;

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

    @Test
    void aBodyUnderPiecesThatAreMergedOverItHasNotFallenThroughButOneInACaveHas() {
        try (var game = Glade.open()) {
            var tally = new PhysicsTally(game);
            assertTrue(game.step(Tour.STEP_SECONDS) && game.awaitSettled());
            // A pit 1 m deep with a ledge, on which a block will lie 5 cm over a ball's middle.
            fill(game, 384, 198, 480, 448, 256, 544, "air");
            fill(game, 408, 192, 504, 424, 198, 520, "air");
            Entity ball =
                    game.world()
                            .create(
                                    Transform.at(6.5, 3.04, 8),
                                    RigidBody.of(Collider.sphere(0.04)));
            fill(game, 392, 199, 488, 440, 241, 536, "rock");
            fill(game, 392, 240, 488, 440, 241, 536, "air");
            requireAfterASecond(0, game, tally);
            assertEquals(1, game.physics().stats().debris());

            Transform before = game.world().get(ball, Transform.class);
            game.physics().flushDebris();
            requireAfterASecond(0, game, tally);
            assertEquals(
                    0,
                    before.position().distance(game.world().get(ball, Transform.class).position()),
                    0.01);
            assertNotEquals(
                    Palette.AIR,
                    game.streamer().voxelAt(416, Units.voxelAt(before.y() + 0.1), 512));
            assertNotEquals(
                    Palette.AIR,
                    game.streamer().voxelAt(416, Units.voxelAt(before.y() + 0.5), 512));

            fill(game, 600, 192, 504, 616, 198, 520, "air");
            game.world().create(Transform.at(9.5, 3.04, 8), RigidBody.of(Collider.sphere(0.04)));
            requireAfterASecond(1, game, tally);
        }
    }

    private static void fill(
            Sandbox game, int x, int y, int z, int toX, int toY, int toZ, String material) {
        int id = material.equals("air") ? Palette.AIR : game.streamer().palette().idOf(material);
        game.streamer().fillBox(new Vector3i(x, y, z), new Vector3i(toX, toY, toZ), id).join();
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

package org.ragnavoxel.examples.game;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.objects.Transform;

class CrowdTest {
    @Test
    void theOptionAddsBirdsThatFlyAtTheirSpeed() {
        var options = new Options();
        options.parser().parseArgs("--headless", "--size", "64x36", "--objects", "50");
        try (var game = new Game(options)) {
            game.start();
            var birds = game.world().query(Crowd.Circling.class);
            assertEquals(50, birds.count());
            Entity bird = birds.entities().getFirst();
            Transform before = game.world().get(bird, Transform.class);
            game.step(Tour.STEP_SECONDS);
            assertEquals(
                    game.world().get(bird, Crowd.Circling.class).metres() * Tour.STEP_SECONDS,
                    game.world().get(bird, Transform.class).position().distance(before.position()),
                    1e-5);
        }
    }
}

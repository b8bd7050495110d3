package org.ragnavoxel.examples.game.tours;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.chunks.ChunkStore;

class CrowdTest {
    @Test
    void itAddsBirdsThatFlyAtTheirSpeed() {
        var terrain = new ReferenceWorld(1);
        var settings = ApplicationSettings.builder().headless(true).size(64, 36).build();
        try (var game =
                new Sandbox(
                        new Sandbox.Setup(
                                settings, terrain, ChunkStore.inMemory(), terrain::spawn))) {
            game.start();
            Crowd.add(game, 50);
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

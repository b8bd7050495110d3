package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lwjgl.vulkan.VK10.VK_ERROR_DEVICE_LOST;

import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ApplicationSettings;
import org.ragnavoxel.render.GraphicsException;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.primitives.Primitive;

/** A device that runs out of memory, and one that is lost. */
class ShortageTest {
    @Test
    void fullMemoryLowersTheDetailAndLeavesNoHole() {
        long roomy = quadsWithin(Long.MAX_VALUE);
        long tight = quadsWithin(roomy * Long.BYTES);
        assertTrue(tight < roomy && tight > roomy / 4, tight + " against " + roomy);
    }

    @Test
    void memoryTooSmallForTheLeastDetailIsExplainedInsteadOfAwaited() {
        try (var stage = new Stage(Quality.LOW, new Tuning(1 << 20, 1 << 10, 1 << 10, true));
                var terrain = new Streamed(stage, 0)) {
            terrain.hover(0, 2, 0);
            String message = assertThrows(GraphicsException.class, terrain::settle).getMessage();
            assertTrue(message.contains("even at the least detail"), message);
        }
    }

    @Test
    void aLostDeviceIsExplainedAndTheEditsAreSaved() {
        ChunkStore store = ChunkStore.inMemory();
        var settings =
                ApplicationSettings.builder()
                        .headless(true)
                        .size(32, 32)
                        .quality(Quality.LOW)
                        .build();
        var lost = new AtomicBoolean();
        try (var driver = new Interceptor();
                var game = new Application(settings) {}) {
            driver.on("vkQueueSubmit2", call -> lost.get() ? VK_ERROR_DEVICE_LOST : call.proceed());
            game.start();
            game.renderer().configure(Stage.plain());
            game.camera().setPosition(0, 20, 0);
            ChunkStreamer streamer =
                    game.stream(new Ridges(3), Streamed.smallRings().build(), store);
            game.frame(0.01);
            var _ = streamer.stamp(Primitive.sphere(new Vector3d(8, 24, 8), 1, Meshes.BLUE));
            lost.set(true);
            String message =
                    assertThrows(GraphicsException.class, () -> game.frame(0.01)).getMessage();
            assertTrue(message.contains("device was lost") && message.contains("Restart"), message);
        }
        assertEquals(Set.of(new ChunkCoord(0, 1, 0)), store.chunks());
    }

    private static long quadsWithin(long bytes) {
        try (var stage = new Stage(Quality.LOW, new Tuning(1 << 20, 1 << 18, bytes, true));
                var terrain = new Streamed(stage, 0, 0.5)) {
            stage.renderer.configure(stage.renderer.config().withHoleCounting(true));
            terrain.hover(0, 2, 0).setRotation(0, -0.5);
            terrain.settle();
            stage.draw();
            assertEquals(0, stage.renderer.stats().holePixels());
            return stage.renderer.stats().quadsResident();
        }
    }
}

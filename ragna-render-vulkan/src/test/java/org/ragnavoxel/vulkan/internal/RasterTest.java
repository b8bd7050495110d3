package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Quality;

/** Neither occlusion culling nor the lack of 64-bit atomics changes a pixel. */
class RasterTest {
    private static final int VIEWS = 24;

    private record Flight(List<int[]> pictures, long quads) {}

    @Test
    void everyWayOfDrawingGivesThePictureOfDrawingEverything() {
        Flight all = fly(false);
        Flight culled = fly(true);
        Flight narrow;
        try (var driver = new Interceptor()) {
            driver.on("vkGetPhysicalDeviceFeatures2", RasterTest::hideWideIntegers);
            narrow = fly(true);
        }
        for (int view = 0; view < VIEWS; view++) {
            assertArrayEquals(all.pictures.get(view), culled.pictures.get(view), "view " + view);
            assertArrayEquals(all.pictures.get(view), narrow.pictures.get(view), "view " + view);
        }
        assertTrue(culled.quads < 0.8 * all.quads, culled.quads + " against " + all.quads);
    }

    /** Validation would then object to the rasteriser that has 64-bit atomics. */
    private static long hideWideIntegers(Interceptor.Call call) {
        call.proceed();
        VkPhysicalDeviceFeatures2.create(call.get(1)).features().shaderInt64(false);
        return 0;
    }

    /** Looks around among ridges, by small steps and by jumps, so that sections come and go. */
    private static Flight fly(boolean occlusion) {
        var random = new Random(3);
        List<int[]> pictures = new ArrayList<>();
        long quads = 0;
        try (var stage =
                        new Stage(Quality.LOW, new Tuning(8 << 20, 8 << 20, Long.MAX_VALUE, true));
                var terrain = new Streamed(stage, 0)) {
            stage.renderer.configure(
                    stage.renderer.config().withEffect(Effect.OCCLUSION_CULLING, occlusion));
            terrain.hover(0, 1, 0);
            terrain.settle();
            double yaw = 0;
            for (int view = 0; view < VIEWS; view++) {
                yaw += view % 6 == 0 ? 2 : 0.1;
                terrain.hover(0.4 * view, view % 8 == 7 ? 9 : 0.6, -0.1 * view)
                        .setRotation(yaw, random.nextDouble(-0.3, 0.1));
                pictures.add(Pixels.all(stage.draw()));
                quads += stage.quadsDrawn();
            }
        }
        return new Flight(pictures, quads);
    }
}

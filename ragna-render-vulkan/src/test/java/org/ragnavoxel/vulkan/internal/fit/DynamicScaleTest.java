package org.ragnavoxel.vulkan.internal.fit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayDeque;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;

/** A made-up GPU whose frames are measured two frames late, for a target of 10 ms. */
class DynamicScaleTest {
    private final DynamicScale dynamic = new DynamicScale();
    private final ArrayDeque<Double> inFlight = new ArrayDeque<>();

    @Test
    void itFallsWithinAFewFramesHoldsStillAndRisesAgain() {
        double scale = run(12, 30);
        assertTrue(millis(scale, 30) < 10 && millis(scale, 30) > 7, "at " + scale);
        double settled = run(100, 30);
        assertEquals(settled, run(101, 30));
        assertEquals(1, run(150, 4));
    }

    @Test
    void oneHitchChangesNothing() {
        run(10, 4);
        assertEquals(1, run(1, 100));
        assertEquals(1, run(1, 4));
    }

    @Test
    void itStaysBetweenTheLeastScaleAndTheOneAskedFor() {
        assertEquals(RendererConfig.MIN_RENDER_SCALE, run(50, 1000));
        run(200, 1);
        assertEquals(0.6, dynamic.scale(0.6));
    }

    @Test
    void eachQualityHasItsOwnScaleAndLeavesSmallPicturesAlone() {
        assertEquals(0.3, Preset.usualScale(Quality.LOW, 3840 * 2160));
        assertEquals(0.5, Preset.usualScale(Quality.MEDIUM, 3840 * 2160));
        assertEquals(0.65, Preset.usualScale(Quality.MEDIUM, 1920 * 1080));
        assertEquals(1, Preset.usualScale(Quality.HIGH, 1920 * 1080));
        assertEquals(1, Preset.usualScale(Quality.LOW, 640 * 360));
    }

    private double run(int frames, double fullMs) {
        for (int frame = 0; frame < frames; frame++) {
            inFlight.add(dynamic.scale(1));
            if (inFlight.size() > 2) {
                double drawn = inFlight.remove();
                dynamic.add(millis(drawn, fullMs), drawn, 10);
            }
        }
        return dynamic.scale(1);
    }

    private static double millis(double scale, double fullMs) {
        return 2 + fullMs * scale * scale;
    }
}

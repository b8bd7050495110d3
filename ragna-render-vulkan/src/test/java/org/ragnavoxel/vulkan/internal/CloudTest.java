package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;

/** The clouds over a plain of 16 km, and their shadows. */
class CloudTest {
    private static final RendererConfig CLOUDY =
            Stage.plain().withEffect(Effect.CLOUDS, true).withFogDistanceMetres(1e9);
    private static final RendererConfig SHADED = CLOUDY.withEffect(Effect.CLOUD_SHADOWS, true);

    @AutoClose private static Stage stage;

    @BeforeAll
    static void open() {
        stage = new Stage(Quality.MEDIUM, Tuning.DEFAULT, SHADED);
    }

    @AfterEach
    void reset() {
        stage.reset();
        stage.renderer.setTime(0);
    }

    @Test
    void shadowsStayOnTheGroundAsTheCameraMovesAndDriftWithTheWind() {
        stage.place(14, 0, -1, 0, Meshes.top(Meshes.GREY));
        int[] first = groundFrom(8000, 5000);
        IntSummaryStatistics range = IntStream.of(first).summaryStatistics();
        assertTrue(range.getMin() < range.getMax() - 30, range::toString);
        long sunny = IntStream.of(first).filter(it -> it > range.getMax() - 4).count();
        assertTrue(sunny > first.length / 3, sunny + " places are in the sun");
        double moved = difference(first, groundFrom(8600, 5800));
        stage.renderer.setTime(200);
        double later = difference(first, groundFrom(8000, 5000));
        assertTrue(moved < 2.5 && later > 4 * moved, moved + " and " + later);

        stage.renderer.configure(CLOUDY);
        assertTrue(IntStream.of(groundFrom(8000, 5000)).allMatch(it -> it > range.getMax() - 4));
    }

    @Test
    void reprojectedCloudsKeepUpWithATurningCamera() {
        Picture start = stage.look(0, 0, 0, 0, 1, -2);
        Picture turned = start;
        for (int frame = 1; frame <= 9; frame++) {
            stage.camera.setRotation(0.04 * frame, stage.camera.pitch());
            turned = stage.drawOn(1);
        }
        int[] afresh = brightnessOf(stage.draw());
        double lag = difference(afresh, brightnessOf(turned));
        double whole = difference(afresh, brightnessOf(start));
        assertTrue(lag < 0.2 * whole, lag + " of " + whole);
    }

    /** Returns the brightness at a grid of places, as seen from high above. */
    private static int[] groundFrom(double x, double height) {
        Picture picture = stage.look(x, height, 8000, x, 0, 7990);
        return IntStream.range(0, 400)
                .map(
                        i ->
                                stage.brightnessAt(
                                        picture, 5000 + 300 * (i % 20), 0, 5100 + 300 * (i / 20)))
                .toArray();
    }

    private static int[] brightnessOf(Picture picture) {
        return IntStream.of(Pixels.all(picture)).map(Pixels::brightness).toArray();
    }

    private static double difference(int[] a, int[] b) {
        return IntStream.range(0, a.length).map(i -> Math.abs(a[i] - b[i])).average().orElseThrow();
    }
}

package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.render.internal.OverlayList;

class RenderScaleTest {
    private static final int STRIPES = 8;

    @Test
    void theWorldStaysInPlaceAndTheOverlayStaysSharp() {
        try (var stage = new Stage(Quality.LOW);
                var yard = new Yard(stage)) {
            yard.box(5, 1, 6, 9, 4, 9, Meshes.RED);
            for (int x = 0; x < 2 * STRIPES; x++) {
                int colour = x % 2 == 0 ? 0xFFFFFFFF : 0xFF000000;
                stage.renderer
                        .overlay()
                        .addShape(OverlayList.RECTANGLE, colour, 140 + x, 110, 141 + x, 118, 0, 0);
            }
            Picture full = yard.look(9, 5, 15, 8, 2, 8);
            for (double scale : new double[] {0.5, 0.73, 0.25}) {
                stage.renderer.configure(stage.renderer.config().withRenderScale(scale));
                Picture scaled = yard.draw();
                assertEquals(scale, stage.renderer.renderScale());
                assertEquals(Stage.WIDTH, scaled.width());
                assertEquals(Stage.HEIGHT, scaled.height());
                double[] box = middleOfRed(full);
                assertArrayEquals(box, middleOfRed(scaled), 0.5 / scale);
                assertTrue(differing(full, scaled) > 20, "it was not drawn smaller");
                for (int x = 0; x < 2 * STRIPES; x++) {
                    assertEquals(x % 2 == 0 ? 0xFFFFFF : 0, scaled.rgb(140 + x, 114));
                }
            }
            stage.renderer.configure(stage.renderer.config().withAutomaticRenderScale());
            assertArrayEquals(Pixels.all(full), Pixels.all(yard.draw()));
        }
    }

    @Test
    void aPictureOfSeveralBandsIsCapturedWhole() {
        var request = Stage.request(1100, 1000, Quality.LOW);
        try (var stage = new Stage(request, Tuning.DEFAULT, Stage.plain().withRenderScale(0.25))) {
            for (int y = 0; y < 1000; y++) {
                stage.renderer
                        .overlay()
                        .addShape(OverlayList.RECTANGLE, 0xFF000000 | y, 0, y, 4, y + 1, 0, 0);
            }
            Picture picture = stage.draw();
            IntStream.range(0, 1000).forEach(y -> assertEquals(y, picture.rgb(2, y)));
        }
    }

    @Test
    void detailFollowsThePixelsOfThePicture() {
        long coarse = quadsAt(1, 2);
        assertEquals(coarse, quadsAt(0.25, 2));
        assertTrue(coarse < quadsAt(0.25, 1));
    }

    @Test
    void aScaleOutsideTheRangeIsRefused() {
        for (double scale : new double[] {0.2, 1.01, Double.NaN}) {
            var refusal =
                    assertThrows(
                            IllegalArgumentException.class,
                            () -> RendererConfig.defaults().withRenderScale(scale));
            assertTrue(refusal.getMessage().contains("from 0.25 to 1"), refusal.getMessage());
        }
    }

    private static long quadsAt(double scale, double cellPixels) {
        try (var stage =
                        new Stage(
                                Quality.LOW, Tuning.DEFAULT, Stage.plain().withRenderScale(scale));
                var terrain = new Streamed(stage, 0, cellPixels)) {
            terrain.hover(0, 2, 0);
            terrain.settle();
            return stage.renderer.stats().quadsResident();
        }
    }

    private static long differing(Picture a, Picture b) {
        int[] first = Pixels.all(a);
        int[] second = Pixels.all(b);
        return IntStream.range(0, first.length)
                .filter(i -> Pixels.distance(first[i], second[i]) > 20)
                .count();
    }

    private static double[] middleOfRed(Picture picture) {
        int[] pixels = Pixels.all(picture);
        int[] red =
                IntStream.range(0, pixels.length)
                        .filter(i -> Pixels.idOf(pixels[i]) == Meshes.RED)
                        .toArray();
        return new double[] {
            IntStream.of(red).map(i -> i % picture.width()).average().orElseThrow(),
            IntStream.of(red).map(i -> i / picture.width()).average().orElseThrow()
        };
    }
}

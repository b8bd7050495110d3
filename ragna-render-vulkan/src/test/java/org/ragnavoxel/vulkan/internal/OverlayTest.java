package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.overlay.Overlay;
import org.ragnavoxel.overlay.OverlayImage;
import org.ragnavoxel.overlay.OverlayRecording;
import org.ragnavoxel.overlay.TextStyle;
import org.ragnavoxel.render.Picture;

class OverlayTest {
    private static final int WIDTH = 150;
    private static final int HEIGHT = 70;
    private static final int BLACK = 0xFF000000;
    private static final int WHITE = 0xFFFFFFFF;

    @AutoClose private static Sketch sketch;
    private static Overlay overlay;

    @BeforeAll
    static void open() {
        sketch = new Sketch(WIDTH, HEIGHT);
        sketch.start();
        overlay = sketch.overlay();
    }

    @Test
    void rectanglesBlendInOrderAndLastForOneFrame() {
        blank();
        overlay.rectangle(10, 20, 40, 30, 0xFFFF0000);
        overlay.rectangle(30, -5, 1e6f, 35, 0x800000FF);
        overlay.outline(100, 40, 20, 20, 0, 2, WHITE);
        overlay.roundedRectangle(125, 40, 20, 20, 99, WHITE);
        Picture picture = sketch.picture(0);
        assertEquals(0xFF0000, picture.rgb(10, 20));
        assertEquals(0xFF0000, picture.rgb(49, 49));
        assertEquals(0, picture.rgb(9, 20) | picture.rgb(50, 49) | picture.rgb(49, 50));
        assertEquals(0x7F0080, picture.rgb(32, 25));
        assertEquals(0x000080, picture.rgb(WIDTH - 1, 0));
        assertEquals(20 * 20 - 16 * 16, ink(picture, 100, 120));
        assertEquals(100 * Math.PI, ink(picture, 125, 145), 2);
        assertNotEquals(0xFF0000, sketch.picture(0).rgb(10, 20));
    }

    @Test
    void linesMissNoPixelAtTheBordersOfTiles() {
        var random = new Random(3);
        for (int i = 0; i < 6; i++) {
            var from = new Vector2d(random.nextInt(200) - 25, random.nextInt(100) - 15);
            var along = new Vector2d(random.nextInt(200) - 25, random.nextInt(100) - 15).sub(from);
            blank();
            overlay.line(
                    (float) from.x,
                    (float) from.y,
                    (float) (from.x + along.x),
                    (float) (from.y + along.y),
                    2 + 3 * i,
                    WHITE);
            int[] pixels = Pixels.all(sketch.picture(0));
            for (int at = 0; at < pixels.length; at++) {
                int row = at / WIDTH;
                Vector2d offset = new Vector2d(at % WIDTH + 0.5, row + 0.5).sub(from);
                double share = Math.clamp(offset.dot(along) / along.lengthSquared(), 0, 1);
                double inside = 1.5 + 1.5 * i - offset.fma(-share, along).length();
                assertEquals(255 * Math.clamp(inside, 0, 1), Pixels.green(pixels[at]), 1.5);
            }
        }
    }

    @Test
    void textFillsTheRoomThatItsStyleMeasures() {
        TextStyle style = TextStyle.of(22).withAlign(TextStyle.Align.RIGHT);
        blank();
        overlay.text("Höhle 42\nII", 140, 5, style);
        Picture picture = sketch.picture(0);
        var xs = new IntSummaryStatistics();
        var ys = new IntSummaryStatistics();
        int[] pixels = Pixels.all(picture);
        for (int at = 0; at < pixels.length; at++) {
            if (Pixels.green(pixels[at]) > 128) {
                xs.accept(at % WIDTH);
                ys.accept(at / WIDTH);
            }
        }
        assertEquals(140 - style.width("Höhle 42"), xs.getMin(), 2.5);
        assertEquals(140, xs.getMax() + 1, 2.5);
        assertEquals(5 + 22 + style.lineHeight(), ys.getMax() + 1, 0.5);
        assertTrue(ys.getMin() > 5 && xs.getCount() > 300);
    }

    @Test
    void imagesAreExactTintedAndOutliveOthersThatComeAndGo() {
        int[] texels = {0xFF102030, 0xFFFF0000, 0x00FFFFFF, 0x8000FF00};
        OverlayImage kept = OverlayImage.of(2, 2, texels);
        for (int frame = 0; frame < 8; frame++) {
            int[] large = new int[400 * 400];
            Arrays.fill(large, BLACK + frame);
            overlay.image(OverlayImage.of(400, 400, large), 0, 0, 400, 400);
            overlay.image(kept, 3, 4, 2, 2);
            overlay.image(kept.pixelated(), 20, 20, 40, 40, 0xFF80FFFF);
            overlay.image(kept, 70, 20, 40, 40);
            Picture picture = sketch.picture(0);
            assertEquals(0x102030, picture.rgb(3, 4));
            assertEquals(frame, picture.rgb(3, 5));
            assertEquals(0x80, Pixels.green(picture.rgb(4, 5)));
            assertEquals(0x800000, picture.rgb(40, 39));
            assertEquals((0x10 + 0xFF) / 2.0, Pixels.red(picture.rgb(90, 20)), 8);
        }
    }

    @Test
    void aWorldLineFollowsTheFinalCameraAndLiesUnderTheRest() {
        double far = 30_000_000;
        overlay.rectangle(0, 0, 10, HEIGHT, BLACK);
        overlay.worldLine(
                new Vector3d(far - 900, 1, -5), new Vector3d(far + 900, 1, -5), 0xFFFF0000);
        overlay.worldLine(new Vector3d(far, -1, 50), new Vector3d(far, -1, -1e5), 0xFF00FF00);
        overlay.worldBox(new Vector3d(far - 1, -1, 2), new Vector3d(far + 1, 1, 4), 0xFFFF00FF);
        sketch.camera().setPosition(far, 0, 0);
        Picture picture = sketch.picture(0);
        // At 5 m, a metre is 10 pixels.
        assertEquals(Meshes.RED, Pixels.idOf(picture.rgb(WIDTH - 1, 25)));
        assertEquals(0, picture.rgb(5, 25));
        assertEquals(Meshes.GREEN, Pixels.idOf(picture.rgb(WIDTH / 2, HEIGHT - 1)));
        assertNotEquals(Meshes.GREEN, Pixels.idOf(picture.rgb(WIDTH / 2, 10)));
        assertEquals(0, Pixels.count(picture, Meshes.MAGENTA));
    }

    @Test
    void theClipTheScaleAndTheFadeLastUntilTheyAreRestored() {
        blank();
        overlay.save();
        overlay.clip(10, 10, 60, 40);
        overlay.scale(2);
        overlay.clip(15, 0, 100, 20);
        assertEquals(WIDTH / 2f, overlay.width());
        overlay.rectangle(0, 0, 200, 200, WHITE);
        overlay.line(0, 15, 70, 15, 30, WHITE);
        overlay.text("WWWWWW", 0, 0, TextStyle.of(30));
        overlay.restore();
        overlay.fade(0.5f);
        overlay.rectangle(100, 0, 10, 10, WHITE);
        overlay.clip(0, 0, 0, 0);
        Picture picture = sketch.picture(0);
        assertEquals(40 * 30, ink(picture, 0, 100));
        assertEquals(0xFFFFFF, picture.rgb(30, 10));
        assertEquals(0x808080, picture.rgb(100, 0));
        overlay.rectangle(0, 0, 1, 1, WHITE);
        assertEquals(0xFFFFFF, sketch.picture(0).rgb(0, 0));
    }

    @Test
    void aListThatIsDrawnAgainGivesTheSamePicture() {
        double[] inks = new double[4];
        for (int frame = 0; frame < inks.length; frame++) {
            blank();
            overlay.shadow(90, 20, 30, 30, 4, 8, WHITE);
            overlay.text(frame == 2 ? "1" : "8", 10, 10, TextStyle.of(30));
            inks[frame] = ink(sketch.picture(0), 0, WIDTH);
        }
        assertEquals(inks[0], inks[1]);
        assertEquals(inks[0], inks[3]);
        assertTrue(inks[2] < inks[0] && inks[2] > 400);
    }

    @Test
    void aRecordingIsReplayedOnceItIsMade() {
        var recording = new OverlayRecording();
        assertFalse(overlay.replay(recording));
        blank();
        overlay.record(recording, () -> overlay.text("42", 10, 10, TextStyle.of(30)));
        double ink = ink(sketch.picture(0), 0, WIDTH);
        blank();
        assertTrue(overlay.replay(recording) && ink > 50);
        assertEquals(ink, ink(sketch.picture(0), 0, WIDTH));
    }

    @Test
    void misuseIsRefused() {
        assertThrows(IllegalStateException.class, overlay::restore);
        assertThrows(IllegalArgumentException.class, () -> overlay.scale(0));
        assertThrows(
                IllegalArgumentException.class, () -> overlay.rectangle(Float.NaN, 0, 1, 1, WHITE));
        assertThrows(IllegalArgumentException.class, () -> overlay.rectangle(0, 0, -1, 1, WHITE));
        assertThrows(
                IllegalArgumentException.class,
                () -> overlay.worldLine(new Vector3d(), new Vector3d(Double.NaN), WHITE));
        var elsewhere =
                CompletableFuture.runAsync(OverlayTest::blank, job -> new Thread(job).start());
        assertInstanceOf(
                IllegalStateException.class,
                assertThrows(CompletionException.class, elsewhere::join).getCause());
    }

    private static void blank() {
        overlay.rectangle(0, 0, overlay.width(), overlay.height(), BLACK);
    }

    private static double ink(Picture picture, int left, int right) {
        int sum = 0;
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = left; x < right; x++) {
                sum += Pixels.green(picture.rgb(x, y));
            }
        }
        return sum / 255.0;
    }
}

package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.render.Effect;
import org.ragnavoxel.render.Picture;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.render.internal.ActorSink.Pose;
import org.ragnavoxel.voxel.internal.mesh.SectionKey;
import org.ragnavoxel.voxel.internal.mesh.SectionMesh;

/** Temporal upscaling and what else shapes edges, at medium quality in plain light. */
class UpscalingTest {
    private static final RendererConfig FULL = Stage.plain().withEffect(Effect.ANTI_ALIASING, true);
    private static final RendererConfig HALF = FULL.withRenderScale(0.5);

    @AutoClose private static Stage stage;

    @BeforeAll
    static void open() {
        stage = new Stage(Quality.MEDIUM, Tuning.DEFAULT, FULL);
    }

    @Test
    void halfTheScaleComesCloseToTheFullOneAtRestAndInMotion() {
        try (var yard = new Yard(stage)) {
            buildPosts(yard);
            Picture full = approach(yard, FULL, 0);
            double spatial = error(full, approach(yard, Stage.plain().withRenderScale(0.5), 0));
            Picture still = approach(yard, HALF, 0);
            double flicker = error(still, stage.drawOn(1));
            double moving = error(full, approach(yard, HALF, 0.05));
            String figures = List.of(spatial, error(full, still), flicker, moving).toString();
            assertTrue(error(full, still) < 0.4 * spatial, figures);
            assertTrue(moving < 1.1 * error(full, approach(yard, FULL, 0.05)), figures);
            assertTrue(flicker < 0.08 * spatial, figures);
        }
    }

    @Test
    void aMovingObjectLeavesNoGhostOnARoughWall() {
        try (var yard = new Yard(stage)) {
            yard.box(0, 1, 4, 16, 12, 5, Meshes.SPECKLED);
            stage.renderer.configure(HALF);
            yard.look(8, 4, 12, 8, 4, 5);
            int cube =
                    stage.sink.upload(new SectionKey(0, 0, 0, 0), Meshes.cube(SectionMesh.OPAQUE));
            int palette = stage.renderer.actors().acquirePalette(Meshes.PALETTE);
            Picture picture = stage.drawOn(8);
            for (int frame = 0; frame < 12; frame++) {
                stage.renderer.actors().clear();
                stage.renderer.actors().draw(cube, palette, poseAt(frame), poseAt(frame - 1));
                picture = stage.drawOn(1);
            }
            double edge = poseAt(11).x;
            assertEquals(Meshes.MAGENTA, Pixels.idOf(stage.colourAt(picture, edge + 0.2, 4, 7)));
            for (double x = edge - 0.07; x > 5.5; x -= 0.03) {
                int rgb = stage.colourAt(picture, x, 4, 7);
                assertTrue(Pixels.red(rgb) - Pixels.green(rgb) < 8, "a trace at " + x);
            }
            stage.renderer.actors().releasePalette(palette);
            stage.sink.release(cube);
        }
    }

    @Test
    void aTargetFrameRateLowersTheScaleInTheSameMemoryAndKeepsTheHistory() {
        try (var yard = new Yard(stage)) {
            buildPosts(yard);
            Picture full = approach(yard, FULL, 0);
            long bytes = stage.renderer.stats().memoryBytes();
            // No device draws this fast with validation on.
            stage.renderer.configure(FULL.withTargetFrameRate(1000));
            Picture picture = full;
            for (int frame = 0; frame < 30 && stage.renderer.renderScale() > 0.25; frame++) {
                picture = stage.drawOn(1);
                assertEquals(bytes, stage.renderer.stats().memoryBytes());
            }
            assertEquals(0.25, stage.renderer.renderScale());
            double afresh = error(full, stage.draw());
            assertTrue(error(full, picture) < 0.5 * afresh, error(full, picture) + " " + afresh);
        }
    }

    @Test
    void theFacesOfABoxKeepTheirOwnLightUpToItsEdges() {
        try (var yard = new Yard(stage)) {
            yard.box(9.02, 1, 9.02, 11.02, 3.02, 11.02, Meshes.GREY);
            stage.renderer.setSunDirection(1, 0.4, 0.1);
            stage.renderer.configure(FULL.withSharpness(0));
            yard.look(14, 5, 14, 11, 2.5, 11);
            Picture picture = stage.drawOn(8);
            int lit = stage.brightnessAt(picture, 11.02, 2.2, 10);
            int shaded = stage.brightnessAt(picture, 10, 2.2, 11.02);
            int top = stage.brightnessAt(picture, 10, 3.02, 10);
            assertTrue(lit > top + 15 && top > shaded + 15, lit + " " + top + " " + shaded);
            // About two pixels from each edge.
            assertEquals(lit, stage.brightnessAt(picture, 11.02, 2.2, 10.84), 3.0);
            assertEquals(lit, stage.brightnessAt(picture, 11.02, 2.84, 10), 3.0);
            assertEquals(shaded, stage.brightnessAt(picture, 10.84, 2.2, 11.02), 3.0);
            assertEquals(top, stage.brightnessAt(picture, 10.7, 3.02, 10), 3.0);
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 0.5})
    void aFarRidgeShowsNoSteps(double scale) {
        try (var yard = new Yard(stage)) {
            for (double x = 0; x < 16; x += 3.0 / 64) {
                yard.box(x, 1, 0, 16, 2 + x / 3, 1, Meshes.RED);
            }
            stage.renderer.configure(FULL.withRenderScale(scale));
            yard.look(8, 4.67, 10, 8, 4.67, 0);
            Picture picture = stage.drawOn(16);
            // A straight outline has each column's height half way between those of its neighbours.
            double squares = 0;
            for (int x = 50; x < 110; x++) {
                double between = (skyRows(picture, x - 3) + skyRows(picture, x + 3)) / 2;
                squares += Math.pow(skyRows(picture, x) - between, 2);
            }
            double roughness = Math.sqrt(squares / 60);
            assertTrue(roughness < 0.25, roughness + " pixels");
        }
    }

    @Test
    void theQualityChangesWhileRunning() {
        try (var yard = new Yard(stage)) {
            yard.box(7, 1, 7, 9, 4, 9, Meshes.RED);
            yard.look(8, 3, 14, 8, 3, 8);
            for (Quality quality : List.of(Quality.LOW, Quality.MEDIUM)) {
                RendererConfig low = HALF.withQuality(Quality.LOW);
                stage.renderer.configure(quality == Quality.LOW ? low : low.withDefaultQuality());
                for (int i = 0; i < 5000 && stage.renderer.quality() != quality; i++) {
                    stage.drawOn(1);
                }
                assertEquals(quality, stage.renderer.quality());
                assertEquals(Meshes.RED, Pixels.idOf(Pixels.centre(stage.drawOn(2))));
            }
        }
    }

    @Test
    void aRolledCameraDrawsAPointWhereItProjectsIt() {
        try (var yard = new Yard(stage)) {
            yard.box(10.8, 3.8, 7.8, 11.2, 4.2, 8.2, Meshes.RED);
            yard.look(8, 4, 14, 8, 4, 8);
            for (int frame = 1; frame <= 8; frame++) {
                stage.camera.setRoll(0.1 * frame);
                stage.drawOn(1);
            }
            Vector2d place =
                    stage.camera
                            .project(new Vector3d(11, 4, 8), Stage.WIDTH, Stage.HEIGHT)
                            .orElseThrow();
            stage.camera.setRoll(0);
            assertTrue(place.y > Stage.HEIGHT / 2.0 + 25, place::toString);
            int rgb = stage.renderer.capture().rgb((int) place.x, (int) place.y);
            assertEquals(Meshes.RED, Pixels.idOf(rgb));
        }
    }

    @Test
    void anAsynchronousCaptureGivesTheFrameThatWasLastWhenItWasAskedFor() {
        try (var yard = new Yard(stage)) {
            buildPosts(yard);
            Picture picture = yard.look(8, 3, 14, 8, 2, 8);
            var whole = stage.renderer.captureAsync(Integer.MAX_VALUE);
            var small = stage.renderer.captureAsync(50);
            stage.renderer.captureAsync(7).cancel(true);
            yard.look(8, 9, 14, 0, 2, 8);
            assertArrayEquals(Pixels.all(picture), Pixels.all(whole.join()));
            assertArrayEquals(means(picture, 50), Pixels.all(small.join()));
            assertThrows(IllegalArgumentException.class, () -> stage.renderer.captureAsync(0));
        }
    }

    /** Returns the pixels at a smaller width, each the mean of those that it covers. */
    private static int[] means(Picture picture, int across) {
        int down = picture.height() * across / picture.width();
        int[][] sums = new int[across * down][4];
        for (int y = 0; y < picture.height(); y++) {
            for (int x = 0; x < picture.width(); x++) {
                int[] sum =
                        sums[y * down / picture.height() * across + x * across / picture.width()];
                for (int channel = 0; channel < 3; channel++) {
                    sum[channel] += picture.rgb(x, y) >> (8 * channel) & 0xFF;
                }
                sum[3]++;
            }
        }
        return Stream.of(sums)
                .mapToInt(s -> (s[2] / s[3]) << 16 | (s[1] / s[3]) << 8 | (s[0] / s[3]))
                .toArray();
    }

    private static void buildPosts(Yard yard) {
        yard.box(0, 1, 0, 16, 1.25, 16, Meshes.SPECKLED);
        for (int i = 0; i < 12; i++) {
            yard.box(2 + i, 1, 4 + i % 5, 2.25 + i, 3 + i % 3, 4.25 + i % 5, 1 + i % 6);
        }
    }

    /** Draws 16 frames, in which the camera comes to one place by some metres a frame. */
    private static Picture approach(Yard yard, RendererConfig config, double metres) {
        stage.renderer.configure(config);
        Picture picture = yard.look(8, 3, 14, 8, 2, 8);
        stage.renderer.cut();
        for (int left = 15; left >= 0; left--) {
            stage.camera.setPosition(8 + left * metres, 3, 14 + left * metres);
            picture = stage.drawOn(1);
        }
        return picture;
    }

    private static Pose poseAt(int frame) {
        var pose = new Pose();
        pose.x = 5.5 + 0.23 * frame;
        pose.y = 3.5;
        pose.z = 6;
        return pose;
    }

    /** Returns how many rows of a column show the sky above red ground, fractions included. */
    private static double skyRows(Picture picture, int x) {
        int edge = 0;
        while (Pixels.blue(picture.rgb(x, edge)) > 100) {
            edge++;
        }
        double sky = Pixels.blue(picture.rgb(x, edge - 5));
        double ground = Pixels.blue(picture.rgb(x, edge + 4));
        double rows = edge - 4;
        for (int y = edge - 4; y < edge + 4; y++) {
            rows += (Pixels.blue(picture.rgb(x, y)) - ground) / (sky - ground);
        }
        return rows;
    }

    /** Returns the root of the mean squared difference, of 255. */
    private static double error(Picture a, Picture b) {
        int[] first = Pixels.all(a);
        int[] second = Pixels.all(b);
        return Math.sqrt(
                IntStream.range(0, first.length)
                        .mapToDouble(i -> Math.pow(Pixels.distance(first[i], second[i]), 2))
                        .average()
                        .orElseThrow());
    }
}

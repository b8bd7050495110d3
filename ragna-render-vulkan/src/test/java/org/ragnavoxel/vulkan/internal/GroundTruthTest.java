package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.DoubleSummaryStatistics;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.voxel.Palette;

/** The converged light at medium quality against a path tracer's. Each test prints its error. */
class GroundTruthTest {
    private static final int PATCH = 20;
    private static final int PATHS_ACROSS = Integer.getInteger("ragna.pathsAcross", 60);
    private static final int FRAMES = 40;
    private static final double MOST_ERROR = 0.15;

    @AutoClose private static Stage stage;
    @AutoClose private Studio studio;
    private PathTracer tracer;

    @BeforeAll
    static void open() {
        stage = Studio.openStage();
    }

    @BeforeEach
    void build() {
        studio = new Studio(stage);
        tracer = new PathTracer(studio.scene);
    }

    @Test
    void aCornellRoom() {
        studio.room(0.5);
        studio.box(5.5, 1, 6, 6, 4, 10, Studio.RED);
        studio.box(10, 1, 6, 10.5, 4, 10, Studio.GREEN);
        studio.box(7.5, 4, 7.5, 8.5, 4.25, 8.5, Studio.PANEL);
        studio.box(6.75, 1, 6.5, 7.75, 3, 7.25, Studio.WHITE);
        studio.box(8.25, 1, 7.25, 9.25, 1.75, 8, Studio.WHITE);
        studio.look(new Vector3d(8, 2.4, 9.9), new Vector3d(8, 2, 6), FRAMES);
        assertNearTheTruth("Cornell room");
    }

    @Test
    void aRoomLitThroughAWindow() {
        measureDaylight(new Vector3d(-1, 0.8, 0.25).normalize());
        // A wall around the yard hides the ground beyond it, which the renderer only guesses at.
        studio.box(0, 1, 0, 16, 4, 16, Studio.ROCK);
        studio.box(0.5, 1, 0.5, 15.5, 4, 15.5, Palette.AIR);
        studio.room(0.25);
        studio.box(5.5, 2, 7.25, 6, 3.25, 8.75, Palette.AIR);
        studio.box(8.5, 1, 6, 9.5, 2, 6.75, Studio.RED);
        studio.look(new Vector3d(6.5, 2.5, 9.8), new Vector3d(9, 2, 6), FRAMES);
        assertNearTheTruth("Room with a window");
    }

    @Test
    void aCaveWithALamp() {
        studio.box(0, 1, 0, 16, 8, 16, Studio.ROCK);
        studio.scene.fillSphere(Studio.voxel(8, 3.5, 10), 130, Palette.AIR);
        studio.scene.fillSphere(Studio.voxel(8.5, 3.2, 7.5), 110, Palette.AIR);
        studio.scene.fillSphere(Studio.voxel(6.5, 3.4, 6.5), 100, Palette.AIR);
        studio.scene.fillSphere(Studio.voxel(7.6, 2, 8.6), 50, Studio.ROCK);
        stage.lamp(6.6, 3.2, 6.6, 2, 1.4f, 0.8f, 20);
        tracer.addLamp(new Vector3d(6.6, 3.2, 6.6), new Vector3d(2, 1.4, 0.8), 20);
        studio.look(new Vector3d(8.4, 3.6, 11), new Vector3d(8, 3, 6), FRAMES);
        assertNearTheTruth("Cave with a lamp");
    }

    /** Gives the tracer the sun as it lights the open floor, and the sky as a mirror shows it. */
    private void measureDaylight(Vector3dc sun) {
        stage.renderer.setSunDirection(sun.x(), sun.y(), sun.z());
        var above = new Vector3d(14, 1.1, 4);
        var below = new Vector3d(14, 1, 3.9999);
        studio.look(above, below, 8);
        Vector3d lit = new LinearPicture(stage).mean(30, 10, 100);

        // The mirror lies in this cube's shadow too, so it has no glint of the sun.
        Vector3d shade = new Vector3d(below).fma(15, sun);
        studio.box(shade.x - 1, shade.y - 1, shade.z - 1, shade.x + 1, shade.y + 1, shade.z + 1, 1);
        studio.look(above, below, 8);
        lit.sub(new LinearPicture(stage).mean(30, 10, 100));
        Vector3d sunlight =
                lit.div(PathTracer.linear(Studio.PALETTE.material(Studio.WHITE).colour()))
                        .div(sun.y());

        studio.box(12, 0, 2, 16, 1, 6, Studio.MIRROR);
        double fieldOfView = stage.camera.fieldOfView();
        stage.camera.setFieldOfView(Math.toRadians(155));
        studio.look(above, below, 0);
        var mirror = new LinearPicture(stage);
        stage.camera.setFieldOfView(fieldOfView);
        studio.box(0, 0, 0, 16, 16, 16, Palette.AIR);
        studio.box(0, 0, 0, 16, 1, 16, Studio.WHITE);
        tracer.setDaylight(sun, sunlight, up -> mirror.along(up.mul(1, -1, 1, new Vector3d()), 1));
    }

    /** A patch's error is the sum of its channels' differences, over the sum of the true ones. */
    private void assertNearTheTruth(String name) {
        var picture = new LinearPicture(stage);
        var errors = new DoubleSummaryStatistics();
        for (int top = 0; top + PATCH <= Stage.HEIGHT; top += PATCH) {
            for (int left = 0; left + PATCH <= Stage.WIDTH; left += PATCH) {
                Vector3d truth = truthOf(picture, left, top);
                Vector3d off = picture.mean(left, top, PATCH).sub(truth).absolute();
                errors.accept(off.dot(1, 1, 1) / truth.dot(1, 1, 1));
            }
        }
        String report =
                "%s: %.1f%% off on average, and %.1f%% at most"
                        .formatted(name, 100 * errors.getAverage(), 100 * errors.getMax());
        System.out.println(report);
        assertTrue(errors.getAverage() < MOST_ERROR, report);
    }

    private Vector3d truthOf(LinearPicture picture, int left, int top) {
        var sum = new Vector3d();
        for (int row = 0; row < PATHS_ACROSS; row++) {
            for (int column = 0; column < PATHS_ACROSS; column++) {
                Vector3d ray =
                        picture.rayAt(
                                left + (column + 0.5) * PATCH / PATHS_ACROSS,
                                top + (row + 0.5) * PATCH / PATHS_ACROSS);
                sum.add(tracer.radiance(stage.camera.position(), ray));
            }
        }
        return sum.div(PATHS_ACROSS * PATHS_ACROSS);
    }
}

package org.ragnavoxel.examples.game.tours;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ragnavoxel.app.FlyCamera;
import org.ragnavoxel.input.internal.InputState;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.work.ThreadGuard;

class FlightTourTest {
    @ParameterizedTest
    @CsvSource({"1, 0, 0", "2, 1000000, 135", "3, -5000, -180"})
    void itCoversTwoKilometresLowOverTheReferenceWorld(long seed, double shift, double yaw) {
        var terrain = new ReferenceWorld(seed);
        Series heights =
                fly(
                        terrain.spawn().add(shift, 0, 0),
                        yaw,
                        (x, z) -> Math.max(terrain.heightAt(x, z), 0));
        assertTrue(heights.percentile(50) < 10, "median " + heights.percentile(50));
    }

    @Test
    void itClearsSheerWallsAndAPillarRightAfterTheStart() {
        Series heights =
                fly(
                        new Vector3d(),
                        0,
                        (_, z) -> (z < -5 && z > -6) || (z < -900 && z > -999) ? 200 : 0);
        assertEquals(FlightTour.CLEARANCE_METRES, heights.percentile(25), 0.01);
    }

    @Test
    void framesAreSpreadEvenlyUpToTheLastStep() {
        assertArrayEquals(new int[] {480, 960, 1440, 1920, 2400}, drawn(2400, 5));
        assertArrayEquals(new int[] {4, 7, 10}, drawn(10, 3));
        assertArrayEquals(new int[] {1, 2, 3}, drawn(3, Integer.MAX_VALUE));
    }

    private static int[] drawn(int steps, int frames) {
        return IntStream.rangeClosed(1, steps)
                .filter(step -> Director.isDrawn(step, steps, frames))
                .toArray();
    }

    @Test
    void aSecondOfStepsHoldsTheFramesAskedFor() {
        var frames =
                IntStream.rangeClosed(1, 60)
                        .map(step -> Director.framesIn(step, 144))
                        .summaryStatistics();
        assertEquals(
                List.of(144L, 2, 3), List.of(frames.getSum(), frames.getMin(), frames.getMax()));
    }

    /** Checks speed, clearance and smoothness at each step, and returns the heights over ground. */
    private static Series fly(Vector3d start, double yawDegrees, DoubleBinaryOperator ground) {
        var camera = new Camera().setPosition(start).setRotation(Math.toRadians(yawDegrees), 0);
        var end = new Vector3d(camera.forward()).mul(2000).add(start);
        var input = new InputState(_ -> {}, new ThreadGuard());
        input.setMouseCaptured(true);
        var fly = new FlyCamera(camera, input);
        var tour =
                new FlightTour(camera, fly, input, ground, FlightTour.CLEARANCE_METRES, () -> true);
        assertTrue(tour.begin());
        var heights = new Series();
        for (int step = 1; step <= tour.steps(); step++) {
            var before = new Vector3d(camera.position());
            double pitch = camera.pitch();
            tour.steer(step);
            input.beginFrame();
            fly.update(Tour.STEP_SECONDS);
            var at = camera.position();
            assertEquals(50.0 / 60, Math.hypot(at.x() - before.x, at.z() - before.z), 1e-4);
            assertEquals(pitch, camera.pitch(), Math.toRadians(6));
            double height = at.y() - ground.applyAsDouble(at.x(), at.z());
            assertTrue(height > 2.99, "step " + step + " is " + height + " m up");
            heights.add(height);
        }
        assertEquals(end.x, camera.position().x(), 0.01);
        assertEquals(end.z, camera.position().z(), 0.01);
        return heights;
    }
}

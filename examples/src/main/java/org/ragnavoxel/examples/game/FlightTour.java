package org.ragnavoxel.examples.game;

import java.util.function.DoubleBinaryOperator;
import org.joml.Vector3d;
import org.ragnavoxel.app.FlyCamera;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.render.Camera;

/**
 * Covers 2 km of ground at 50 m/s, straight ahead. It holds W, aims at the next point of its path
 * with the mouse, and turns the wheel so that a climb costs no speed over the ground.
 */
final class FlightTour implements Tour {
    static final double CLEARANCE_METRES = 3;

    private static final int STEPS = 2400;
    private static final double METRES_PER_STEP = 50 * STEP_SECONDS;

    private final Pilot pilot;
    private final Vector3d start;
    private final Vector3d stride;
    private final double[] heights;
    private final Vector3d ahead = new Vector3d();

    /** Plans the flight from where the camera is, and puts the camera at its first point. */
    FlightTour(
            Camera camera,
            FlyCamera fly,
            InputSink input,
            DoubleBinaryOperator surface,
            double clearanceMetres) {
        pilot = new Pilot(camera, fly, input);
        var start = new Vector3d(camera.position());
        var stride = new Vector3d(0, 0, -METRES_PER_STEP).rotateY(camera.yaw());
        this.start = start;
        this.stride = stride;
        heights =
                FlightProfile.over(
                        at ->
                                surface.applyAsDouble(
                                        start.x + stride.x * at, start.z + stride.z * at),
                        STEPS,
                        METRES_PER_STEP,
                        clearanceMetres);
        camera.setPosition(start.x, heights[0], start.z)
                .lookAt(start.x + stride.x, heights[1], start.z + stride.z);
    }

    @Override
    public int steps() {
        return STEPS;
    }

    @Override
    public void steer(int step) {
        ahead.set(start.x + stride.x * step, heights[step], start.z + stride.z * step);
        pilot.flyTo(ahead, 1);
    }
}

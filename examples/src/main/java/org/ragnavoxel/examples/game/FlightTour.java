package org.ragnavoxel.examples.game;

import java.util.function.DoubleBinaryOperator;
import org.joml.Vector3d;
import org.ragnavoxel.app.FlyCamera;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.render.Camera;

/**
 * Covers 2 km of ground at 50 m/s, straight ahead. It holds W, aims at the next point of its path
 * with the mouse, and turns the wheel so that a climb costs no speed over the ground.
 */
final class FlightTour implements Tour {
    static final double CLEARANCE_METRES = 3;

    private static final int STEPS = 2400;
    private static final double METRES_PER_STEP = 50 * STEP_SECONDS;

    private final Camera camera;
    private final FlyCamera fly;
    private final InputSink input;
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
        this.camera = camera;
        this.fly = fly;
        this.input = input;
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
        ahead.set(start.x + stride.x * step, heights[step], start.z + stride.z * step)
                .sub(camera.position());
        double yaw = Math.atan2(-ahead.x, -ahead.z);
        double pitch = Math.atan2(ahead.y, Math.hypot(ahead.x, ahead.z));
        input.mouseMoved(
                Math.IEEEremainder(camera.yaw() - yaw, 2 * Math.PI) / fly.sensitivity(),
                (camera.pitch() - pitch) / fly.sensitivity());
        double speed = ahead.length() / STEP_SECONDS;
        input.scrolled(Math.log(speed / fly.speed()) / Math.log(FlyCamera.SPEED_PER_NOTCH));
        input.key(Key.W, true);
    }
}

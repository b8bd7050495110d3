package org.ragnavoxel.examples.game.tours;

import java.util.function.BooleanSupplier;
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

    private final Camera camera;
    private final Pilot pilot;
    private final DoubleBinaryOperator top;
    private final double clearanceMetres;
    private final BooleanSupplier settle;
    private final Vector3d start;
    private final Vector3d stride;
    private final Vector3d ahead = new Vector3d();
    private double[] heights = {};

    /**
     * Lifts the camera to the start of the flight. The rest is planned once the world is in view.
     *
     * @param top the height of the ground, or of what stands on it
     * @param settle waits for the world, and returns false if the game is to end
     */
    FlightTour(
            Camera camera,
            FlyCamera fly,
            InputSink input,
            DoubleBinaryOperator top,
            double clearanceMetres,
            BooleanSupplier settle) {
        this.camera = camera;
        this.top = top;
        this.clearanceMetres = clearanceMetres;
        this.settle = settle;
        pilot = new Pilot(camera, fly, input);
        start = new Vector3d(camera.position());
        stride = new Vector3d(0, 0, -METRES_PER_STEP).rotateY(camera.yaw());
        plan(1);
    }

    @Override
    public boolean begin() {
        plan(STEPS);
        return settle.getAsBoolean();
    }

    private void plan(int steps) {
        heights =
                FlightProfile.over(
                        at -> top.applyAsDouble(start.x + stride.x * at, start.z + stride.z * at),
                        steps,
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

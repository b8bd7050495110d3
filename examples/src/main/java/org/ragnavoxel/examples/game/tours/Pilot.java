package org.ragnavoxel.examples.game.tours;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.app.FlyCamera;
import org.ragnavoxel.input.InputSink;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.render.Camera;

/** Works the mouse and the keys for a tour. What it sends takes effect in the next step. */
final class Pilot {
    private final Camera camera;
    private final FlyCamera fly;
    private final InputSink input;

    Pilot(Camera camera, FlyCamera fly, InputSink input) {
        this.camera = camera;
        this.fly = fly;
        this.input = input;
    }

    /** Moves the mouse as far as it takes to face a point after a number of such steps. */
    void turnTo(Vector3dc point, int steps) {
        turn(camera, input, point, fly.sensitivity() * steps);
    }

    /** Moves the mouse so that a control of some sensitivity turns a camera to a point. */
    static void turn(Camera camera, InputSink input, Vector3dc point, double radiansPerPixel) {
        Vector3d ahead = point.sub(camera.position(), new Vector3d());
        double yaw = Math.atan2(-ahead.x, -ahead.z);
        double pitch = Math.atan2(ahead.y, Math.hypot(ahead.x, ahead.z));
        input.mouseMoved(
                Math.IEEEremainder(camera.yaw() - yaw, 2 * Math.PI) / radiansPerPixel,
                (camera.pitch() - pitch) / radiansPerPixel);
    }

    /** Faces a point, holds W, and turns the wheel so as to arrive after a number of steps. */
    void flyTo(Vector3dc point, int steps) {
        turnTo(point, 1);
        double speed = point.distance(camera.position()) / (steps * Tour.STEP_SECONDS);
        input.scrolled(Math.log(speed / fly.speed()) / Math.log(FlyCamera.SPEED_PER_NOTCH));
        input.key(Key.W, true);
    }

    void stop() {
        input.key(Key.W, false);
    }
}

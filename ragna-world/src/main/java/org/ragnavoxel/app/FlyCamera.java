package org.ragnavoxel.app;

import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.work.ThreadGuard;

/**
 * Flies a camera freely, through terrain too. It belongs to the thread that made it.
 *
 * <p>The mouse turns it while captured; Escape frees the mouse and a click captures it. W, A, S and
 * D or the arrows move along the view, Space rises, C or left Control sinks, Shift is four times as
 * fast, and the wheel sets the speed.
 *
 * @see Application#useFlyCamera
 */
public final class FlyCamera {
    /** What one notch of the wheel multiplies the speed by. */
    public static final double SPEED_PER_NOTCH = 1.25;

    private static final String WHAT = "The fly camera";
    private static final double SHIFT_FACTOR = 4;
    private static final double MIN_SPEED = 0.01;
    private static final double MAX_SPEED = 10_000;

    private final ThreadGuard guard = new ThreadGuard();
    private final Camera camera;
    private final Input input;
    private final Vector3d direction = new Vector3d();
    private double speed = 8;
    private double sensitivity = Math.toRadians(0.12);

    /** Makes a control for a camera, which moves it when {@link #update} is called. */
    public FlyCamera(Camera camera, Input input) {
        this.camera = Objects.requireNonNull(camera, "camera");
        this.input = Objects.requireNonNull(input, "input");
    }

    /** Returns the speed without Shift in metres a second, at first 8. */
    public double speed() {
        guard.requireOwner(WHAT);
        return speed;
    }

    /** Sets the speed without Shift, from 0.01 to 10,000, which the wheel keeps to as well. */
    public FlyCamera setSpeed(double metresPerSecond) {
        guard.requireOwner(WHAT);
        if (!(metresPerSecond >= MIN_SPEED && metresPerSecond <= MAX_SPEED)) {
            throw new IllegalArgumentException(
                    "The speed must be from 0.01 to 10,000 m/s, not " + metresPerSecond);
        }
        speed = metresPerSecond;
        return this;
    }

    /** Returns the turn for a pixel of mouse movement, in radians. */
    public double sensitivity() {
        guard.requireOwner(WHAT);
        return sensitivity;
    }

    /** Sets the turn for a pixel of mouse movement, above 0 and at most 1. */
    public FlyCamera setSensitivity(double radiansPerPixel) {
        guard.requireOwner(WHAT);
        if (!(radiansPerPixel > 0 && radiansPerPixel <= 1)) {
            throw new IllegalArgumentException(
                    "The sensitivity must be above 0 and at most 1 radian a pixel, not "
                            + radiansPerPixel);
        }
        sensitivity = radiansPerPixel;
        return this;
    }

    /** Turns the camera by this frame's input and then moves it. Call it once a frame. */
    public void update(double seconds) {
        guard.requireOwner(WHAT);
        look();
        speed *= Math.pow(SPEED_PER_NOTCH, input.scroll());
        speed = Math.clamp(speed, MIN_SPEED, MAX_SPEED);
        boolean fast = held(Key.LEFT_SHIFT, Key.RIGHT_SHIFT) > 0;
        move(speed * seconds * (fast ? SHIFT_FACTOR : 1));
    }

    private void look() {
        if (input.isMouseCaptured()) {
            camera.setRotation(
                    camera.yaw() - input.mouseDeltaX() * sensitivity,
                    camera.pitch() - input.mouseDeltaY() * sensitivity);
        }
        if (input.pressed(Key.ESCAPE)) {
            input.setMouseCaptured(false);
        } else if (input.pressed(MouseButton.LEFT)) {
            input.setMouseCaptured(true);
        }
    }

    private void move(double metres) {
        direction.set(0, (input.held(Key.SPACE) ? 1 : 0) - held(Key.C, Key.LEFT_CONTROL), 0);
        steer(camera.forward(), held(Key.W, Key.UP) - held(Key.S, Key.DOWN));
        steer(camera.right(), held(Key.D, Key.RIGHT) - held(Key.A, Key.LEFT));
        if (direction.lengthSquared() > 0) {
            Vector3d to = direction.normalize(metres).add(camera.position());
            camera.setPosition(insideWorld(to.x), insideWorld(to.y), insideWorld(to.z));
        }
    }

    private void steer(Vector3dc axis, double amount) {
        direction.add(axis.x() * amount, axis.y() * amount, axis.z() * amount);
    }

    private int held(Key key, Key other) {
        return input.held(key) || input.held(other) ? 1 : 0;
    }

    private static double insideWorld(double metres) {
        return Math.clamp(metres, -Units.WORLD_LIMIT_METRES, Units.WORLD_LIMIT_METRES);
    }
}

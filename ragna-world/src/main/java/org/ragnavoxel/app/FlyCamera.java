package org.ragnavoxel.app;

import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputAction;
import org.ragnavoxel.input.InputAxis;
import org.ragnavoxel.input.InputContext;
import org.ragnavoxel.input.InputMap;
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
 * fast, and the wheel sets the speed. On a gamepad the sticks move and turn it, the triggers rise
 * and sink, and the left shoulder is fast. These are the actions of the context {@value #CONTEXT},
 * so a player can bind others. It obeys the sensitivity and the inversion of the {@link InputMap}.
 *
 * @see Application#useFlyCamera
 */
public final class FlyCamera {
    /** What one notch of the wheel multiplies the speed by. */
    public static final double SPEED_PER_NOTCH = 1.25;

    /** The name of the context that holds its actions. */
    public static final String CONTEXT = "fly";

    private static final String WHAT = "The fly camera";
    private static final double SHIFT_FACTOR = 4;
    private static final double MIN_SPEED = 0.01;
    private static final double MAX_SPEED = 10_000;

    private final ThreadGuard guard = new ThreadGuard();
    private final Camera camera;
    private final Input input;
    private final InputAxis ahead;
    private final InputAxis sideways;
    private final InputAxis upwards;
    private final LookControl look;
    private final InputAction fast;
    private final InputContext context;
    private final Vector3d direction = new Vector3d();
    private double speed = 8;
    private double sensitivity = LookControl.RADIANS_PER_PIXEL;

    /** Makes a control for a camera, which moves it when {@link #update} is called. */
    public FlyCamera(Camera camera, Input input) {
        this.camera = Objects.requireNonNull(camera, "camera");
        this.input = Objects.requireNonNull(input, "input");
        context = input.map().context(CONTEXT).setLabel("Flying");
        InputAction forward = context.action("forward", Key.W, Key.UP, GamepadButton.LEFT_STICK_UP);
        InputAction back = context.action("back", Key.S, Key.DOWN, GamepadButton.LEFT_STICK_DOWN);
        ahead = context.axis("ahead", back, forward);
        sideways =
                context.axis(
                        "sideways",
                        context.action("left", Key.A, Key.LEFT, GamepadButton.LEFT_STICK_LEFT),
                        context.action("right", Key.D, Key.RIGHT, GamepadButton.LEFT_STICK_RIGHT));
        InputAction rise = context.action("rise", Key.SPACE, GamepadButton.RIGHT_TRIGGER);
        InputAction sink =
                context.action("sink", Key.C, Key.LEFT_CONTROL, GamepadButton.LEFT_TRIGGER);
        upwards = context.axis("upwards", sink, rise);
        fast = context.action("fast", Key.LEFT_SHIFT, Key.RIGHT_SHIFT, GamepadButton.LEFT_SHOULDER);
        look = new LookControl(input, context);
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
        if (!context.isEnabled()) {
            return;
        }
        look(seconds);
        speed *= Math.pow(SPEED_PER_NOTCH, input.scroll());
        speed = Math.clamp(speed, MIN_SPEED, MAX_SPEED);
        move(speed * seconds * (fast.held() ? SHIFT_FACTOR : 1));
    }

    /**
     * Only turns the camera by this frame's input. Call it in place of {@link #update} while the
     * game carries the camera itself, as on foot.
     */
    public void turn(double seconds) {
        guard.requireOwner(WHAT);
        var _ = look.turn(camera, seconds, sensitivity);
    }

    private void look(double seconds) {
        turn(seconds);
        if (input.pressed(Key.ESCAPE)) {
            input.setMouseCaptured(false);
        } else if (input.pressed(MouseButton.LEFT)) {
            input.setMouseCaptured(true);
        }
    }

    private void move(double metres) {
        direction.set(0, upwards.value(), 0);
        steer(camera.forward(), ahead.value());
        steer(camera.right(), sideways.value());
        if (direction.lengthSquared() > 0) {
            // A stick that is pushed half way flies at half the speed.
            double push =
                    Math.min(1, Vector3d.length(sideways.value(), upwards.value(), ahead.value()));
            Vector3d to = direction.normalize(metres * push).add(camera.position());
            camera.setPosition(insideWorld(to.x), insideWorld(to.y), insideWorld(to.z));
        }
    }

    private void steer(Vector3dc axis, double amount) {
        direction.add(axis.x() * amount, axis.y() * amount, axis.z() * amount);
    }

    private static double insideWorld(double metres) {
        return Math.clamp(metres, -Units.WORLD_LIMIT_METRES, Units.WORLD_LIMIT_METRES);
    }
}

package org.ragnavoxel.app;

import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.Input;
import org.ragnavoxel.input.InputAxis;
import org.ragnavoxel.input.InputContext;
import org.ragnavoxel.input.InputMap;
import org.ragnavoxel.render.Camera;

/** Turns a camera by the captured mouse and the right stick. */
final class LookControl {
    static final double RADIANS_PER_PIXEL = Math.toRadians(0.12);

    private static final double STICK_RADIANS_A_SECOND = Math.toRadians(150);

    private final Input input;
    private final InputAxis turn;
    private final InputAxis tilt;

    /** Adds its actions to a context. */
    LookControl(Input input, InputContext context) {
        this.input = input;
        turn =
                context.axis(
                        "turn",
                        context.action("look_left", GamepadButton.RIGHT_STICK_LEFT),
                        context.action("look_right", GamepadButton.RIGHT_STICK_RIGHT));
        tilt =
                context.axis(
                        "tilt",
                        context.action("look_down", GamepadButton.RIGHT_STICK_DOWN),
                        context.action("look_up", GamepadButton.RIGHT_STICK_UP));
    }

    /** Returns whether this frame's input has turned it. */
    boolean turn(Camera camera, double seconds, double radiansPerPixel) {
        double right = Math.clamp(turn.value(), -1, 1) * STICK_RADIANS_A_SECOND * seconds;
        double up = Math.clamp(tilt.value(), -1, 1) * STICK_RADIANS_A_SECOND * seconds;
        if (input.isMouseCaptured()) {
            right += input.mouseDeltaX() * radiansPerPixel;
            up -= input.mouseDeltaY() * radiansPerPixel;
        }
        if (right == 0 && up == 0) {
            return false;
        }
        InputMap map = input.map();
        camera.setRotation(
                camera.yaw() - right * map.sensitivity(),
                camera.pitch() + (map.isLookInverted() ? -up : up) * map.sensitivity());
        return true;
    }
}

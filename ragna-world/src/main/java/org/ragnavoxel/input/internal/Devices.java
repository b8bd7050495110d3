package org.ragnavoxel.input.internal;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.input.Control;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.input.InputContext;
import org.ragnavoxel.input.MouseMotion;

/** The state of all devices, read by control and by the number of a gamepad, or of any. */
final class Devices {
    /** A frame before every press. */
    static final long EVER = -1;

    final DeviceState desk = new DeviceState();

    /** The desk, and then each gamepad up to the highest number that has been in use. */
    final List<DeviceState> all = new ArrayList<>(List.of(desk));

    double deadZone;
    long frame;

    DeviceState gamepad(int number) {
        while (all.size() < number + 2) {
            all.add(new DeviceState());
        }
        return all.get(number + 1);
    }

    DeviceState of(Control control, int gamepad) {
        return control instanceof GamepadButton ? gamepad(gamepad) : desk;
    }

    boolean held(Control control, int gamepad) {
        if (control instanceof MouseMotion) {
            return value(control, gamepad) > 0;
        }
        for (int i = 0; i < all.size(); i++) {
            if (counts(i, gamepad) && all.get(i).held(control)) {
                return true;
            }
        }
        return false;
    }

    boolean pressed(Control control, int gamepad, long after) {
        for (int i = 0; i < all.size(); i++) {
            if (counts(i, gamepad) && all.get(i).pressed(control, after)) {
                return true;
            }
        }
        return false;
    }

    boolean released(Control control, int gamepad, long after) {
        for (int i = 0; i < all.size(); i++) {
            if (counts(i, gamepad) && all.get(i).released(control, after)) {
                return true;
            }
        }
        return false;
    }

    boolean isDown(Control control) {
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).down[Controls.code(control)]) {
                return true;
            }
        }
        return false;
    }

    double value(Control control, int gamepad) {
        double most = 0;
        if (control instanceof MouseMotion motion) {
            Tally shown = desk.shown();
            return Math.max(
                    most,
                    switch (motion) {
                        case WHEEL_UP -> shown.scroll;
                        case WHEEL_DOWN -> -shown.scroll;
                        case MOVE_LEFT -> -shown.dx;
                        case MOVE_RIGHT -> shown.dx;
                        case MOVE_UP -> -shown.dy;
                        case MOVE_DOWN -> shown.dy;
                    });
        }
        for (int i = 0; i < all.size(); i++) {
            most = counts(i, gamepad) ? Math.max(most, all.get(i).value(control, deadZone)) : most;
        }
        return most;
    }

    private static boolean counts(int device, int gamepad) {
        return device == 0 || gamepad == InputContext.ANY_GAMEPAD || device == gamepad + 1;
    }
}

package org.ragnavoxel.input.internal;

import org.ragnavoxel.input.Gamepad;
import org.ragnavoxel.input.GamepadAxis;
import org.ragnavoxel.input.GamepadButton;
import org.ragnavoxel.work.ThreadGuard;

/** A game's view of one gamepad. */
final class Pad implements Gamepad {
    private static final String WHAT = "The gamepad";
    private static final double MAX_RUMBLE_SECONDS = 60;

    private final int number;
    private final String name;
    private final DeviceState state;
    private final Devices devices;
    private final InputPlatform platform;
    private final ThreadGuard guard;
    boolean connected = true;

    Pad(int number, String name, Devices devices, InputPlatform platform, ThreadGuard guard) {
        this.number = number;
        this.name = name;
        this.devices = devices;
        this.platform = platform;
        this.guard = guard;
        state = devices.gamepad(number);
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isConnected() {
        guard.requireOwnerOrSystem(WHAT);
        return connected;
    }

    @Override
    public boolean held(GamepadButton button) {
        return isConnected() && state.held(button);
    }

    @Override
    public boolean pressed(GamepadButton button) {
        return isConnected() && state.pressed(button, Devices.EVER);
    }

    @Override
    public boolean released(GamepadButton button) {
        return isConnected() && state.released(button, Devices.EVER);
    }

    @Override
    public double axis(GamepadAxis axis) {
        if (!isConnected()) {
            return 0;
        }
        GamepadButton negative = Controls.negative(axis);
        return state.value(Controls.positive(axis), devices.deadZone)
                - (negative == null ? 0 : state.value(negative, devices.deadZone));
    }

    @Override
    public void rumble(double low, double high, double seconds) {
        guard.requireOwner(WHAT);
        if (!(Math.min(low, high) >= 0 && Math.max(low, high) <= 1)
                || !(seconds >= 0 && seconds <= MAX_RUMBLE_SECONDS)) {
            throw new IllegalArgumentException(
                    "A rumble needs strengths from 0 to 1 and 0 to 60 s, not %s, %s and %s s"
                            .formatted(low, high, seconds));
        }
        if (connected) {
            platform.rumble(number, low, high, seconds);
        }
    }
}

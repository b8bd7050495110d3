package org.ragnavoxel.physics;

import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The component that drives its entity's {@link Vehicle}, until it is set again. A vehicle that has
 * none rolls to a stop and parks.
 *
 * @param throttle from −1 for reverse to 1. Against the way that it moves, it first brakes.
 * @param steer from −1 for left to 1 for right. The wheels follow smoothly, and less far at speed.
 * @param brake from 0 to 1; it never locks a wheel
 * @param handbrake whether the wheels that have one are locked
 */
public record VehicleControls(double throttle, double steer, double brake, boolean handbrake) {
    /** Nothing is pressed. */
    public static final VehicleControls IDLE = of(0, 0);

    /** Checks the values. */
    public VehicleControls {
        Checks.within("throttle", throttle, -1, 1);
        Checks.within("steer", steer, -1, 1);
        Checks.within("brake", brake, 0, 1);
    }

    /** Returns controls with the brakes off. */
    public static VehicleControls of(double throttle, double steer) {
        return new VehicleControls(throttle, steer, 0, false);
    }

    /** Sets the brake. */
    public VehicleControls withBrake(double value) {
        return new VehicleControls(throttle, steer, value, handbrake);
    }

    /** Sets the handbrake. */
    public VehicleControls withHandbrake(boolean value) {
        return new VehicleControls(throttle, steer, brake, value);
    }
}

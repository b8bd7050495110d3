package org.ragnavoxel.physics;

import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * What a {@link Wheel} did in the last step.
 *
 * @param lift how far it is above its resting place, in metres
 * @param steerAngle how far it is turned to the right, in radians
 * @param angle how far it has rolled forwards, in radians, less whole turns
 * @param spin how fast it rolls forwards, in radians a second
 * @param load how hard it presses on what it stands on, in newtons; 0 in the air
 * @param skid how fast its tyre slides over that, in metres a second
 */
public record WheelState(
        double lift, double steerAngle, double angle, double spin, double load, double skid) {
    static final WheelState AT_REST = new WheelState(0, 0, 0, 0, 0, 0);

    /** Checks the values that a loaded vehicle goes on from. */
    public WheelState {
        Checks.within("A wheel's angle", angle, -7, 7);
        Checks.within("A wheel's spin", spin, -1e6, 1e6);
        Checks.within("A wheel's load", load, 0, Double.MAX_VALUE);
    }

    /** Returns whether it carries any load. */
    public boolean isOnGround() {
        return load > 0;
    }
}

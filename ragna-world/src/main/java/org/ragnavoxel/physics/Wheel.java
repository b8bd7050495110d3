package org.ragnavoxel.physics;

import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * A wheel of a {@link Vehicle}. It is placed by its middle, where that is while the vehicle stands
 * on level ground, in metres from the entity's position. The vehicle faces −Z.
 *
 * @param x to the right
 * @param y up
 * @param z to the rear
 * @param radius in metres
 * @param width in metres
 * @param steering how far it turns at full lock, in radians; negative for the other way
 * @param driven whether the motor turns it
 * @param handbrake whether the handbrake locks it
 */
public record Wheel(
        double x,
        double y,
        double z,
        double radius,
        double width,
        double steering,
        boolean driven,
        boolean handbrake) {
    /** Checks the values. */
    public Wheel {
        Checks.within("A wheel's x", x, -100, 100);
        Checks.within("A wheel's y", y, -100, 100);
        Checks.within("A wheel's z", z, -100, 100);
        Checks.within("A wheel's radius", radius, 0.03, 5);
        Checks.within("A wheel's width", width, 0.01, 5);
        Checks.within("A wheel's steering", steering, -1.2, 1.2);
    }

    /** Returns a driven wheel that does not steer and has no handbrake. */
    public static Wheel at(double x, double y, double z, double radius) {
        return new Wheel(x, y, z, radius, 0.7 * radius, 0, true, false);
    }

    /** Sets the width. */
    public Wheel withWidth(double metres) {
        return new Wheel(x, y, z, radius, metres, steering, driven, handbrake);
    }

    /** Sets how far it turns at full lock. */
    public Wheel withSteering(double radians) {
        return new Wheel(x, y, z, radius, width, radians, driven, handbrake);
    }

    /** Sets whether the motor turns it. */
    public Wheel withDrive(boolean value) {
        return new Wheel(x, y, z, radius, width, steering, value, handbrake);
    }

    /** Sets whether the handbrake locks it. */
    public Wheel withHandbrake(boolean value) {
        return new Wheel(x, y, z, radius, width, steering, driven, value);
    }
}

package org.ragnavoxel.physics;

import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * The component that drives the {@link Joint} of its entity towards a position, within the joint's
 * limits. On a rope, a rod or a spring it is a winch, which changes {@link Joint#rest}. A fixed
 * joint and a grab take no notice of it. For an angle, read radians and newton metres.
 *
 * @param target the position to go to; may be infinite
 * @param speed how fast, in metres a second; at 0 it holds the joint where it is
 * @param maxForce in newtons. Under a greater load it gives way, but a winch only stalls.
 */
public record JointMotor(double target, double speed, double maxForce) {
    /** Checks the values. */
    public JointMotor {
        Checks.within(
                "A motor's target", target, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        Checks.within("A motor's speed", speed, 0, 250);
        Checks.within("A motor's maxForce", maxForce, 0, Joint.MAX_FORCE);
    }

    /** Returns one that runs on at a speed, which is negative for backwards. */
    public static JointMotor atSpeed(double speed, double maxForce) {
        return new JointMotor(
                Math.copySign(Double.POSITIVE_INFINITY, speed), Math.abs(speed), maxForce);
    }

    /** Returns a servo, which goes to a position and stays there. */
    public static JointMotor toPosition(double target, double speed, double maxForce) {
        return new JointMotor(target, speed, maxForce);
    }
}

package org.ragnavoxel.net;

import org.joml.Vector3d;
import org.ragnavoxel.physics.CharacterInput;

/**
 * The component that says what a player may ask of their avatar's character. An avatar that is made
 * without one gets {@link #DEFAULT}. Its client knows it, and keeps to it when it predicts.
 *
 * @param metresPerSecond the greatest speed that it may strive for, up to 100
 * @param jumpMetres the highest jump, up to 100
 * @param mayFly whether it may fly
 */
public record MovementLimits(double metresPerSecond, double jumpMetres, boolean mayFly)
        implements OwnerOnly {
    /** 10 m/s, jumps of 1.5 m and no flight. */
    public static final MovementLimits DEFAULT = new MovementLimits(10, 1.5, false);

    /** Checks the values. */
    public MovementLimits {
        if (!(metresPerSecond >= 0
                && metresPerSecond <= 100
                && jumpMetres >= 0
                && jumpMetres <= 100)) {
            throw new IllegalArgumentException(
                    "The limits of speed and jumps must be from 0 to 100, not %s and %s"
                            .formatted(metresPerSecond, jumpMetres));
        }
    }

    /** Returns as much of an input as is allowed. */
    public CharacterInput apply(CharacterInput asked) {
        double speed = asked.move().length();
        return new CharacterInput(
                speed > metresPerSecond
                        ? asked.move().mul(metresPerSecond / speed, new Vector3d())
                        : asked.move(),
                Math.min(asked.jumpMetres(), jumpMetres),
                asked.crouch(),
                asked.fly() && mayFly);
    }
}

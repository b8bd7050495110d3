package org.ragnavoxel.examples.valley;

import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.ragnavoxel.core.random.Pcg32;

/**
 * Random choices, and angles in whole turns, that come out the same on every machine. {@link
 * Math#sin} need not.
 */
final class Dice {
    /** The turn from one branch to the next that spreads any number of them evenly. */
    static final double GOLDEN_TURN = 0.381966;

    private final Pcg32 random;

    Dice(long seed) {
        random = new Pcg32(seed);
    }

    double between(double min, double max) {
        return min + (max - min) * random.nextDouble();
    }

    boolean chance(double share) {
        return random.nextDouble() < share;
    }

    int oneOf(List<Integer> ids) {
        return ids.get(random.nextInt(ids.size()));
    }

    /** Returns a rotation that leans by up to about {@code lean} radians, and faces anywhere. */
    Quaterniond tilt(double lean) {
        return new Quaterniond(between(-lean, lean) / 2, 0, between(-lean, lean) / 2, 1)
                .normalize()
                .mul(facing(between(0, 1)));
    }

    /** Returns a level vector of some length, turned from +X towards -Z. */
    static Vector3d towards(double turns, double length) {
        double angle = 2 * Math.PI * turns;
        return new Vector3d(length * StrictMath.cos(angle), 0, -length * StrictMath.sin(angle));
    }

    /** Returns the rotation that takes +X {@link #towards} an angle. */
    static Quaterniond facing(double turns) {
        return new Quaterniond(
                0, StrictMath.sin(Math.PI * turns), 0, StrictMath.cos(Math.PI * turns));
    }
}

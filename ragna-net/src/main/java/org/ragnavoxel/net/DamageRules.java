package org.ragnavoxel.net;

import org.ragnavoxel.destruction.Damage;

/**
 * What a server lets each player break. Damage that is too far away, too large or too frequent is
 * refused, and damage that is too strong or too fast is done at the limit. A player may save up two
 * seconds of each rate. Immutable.
 *
 * @param reachMetres from the player's position to the damage's centre and to its source
 * @param cubicMetres the largest volume of one damage with its rim
 * @param strength the greatest {@linkplain Damage#strength strength}
 * @param speed the hardest push, in metres a second; it is also what a player can save up of pushes
 *     to themselves
 * @param damagesPerSecond how often
 * @param cubicMetresPerSecond how much; one damage of the largest volume may always be saved up
 * @param shardsPerSecond how many shards would fit into the rims
 */
public record DamageRules(
        double reachMetres,
        double cubicMetres,
        double strength,
        double speed,
        double damagesPerSecond,
        double cubicMetresPerSecond,
        double shardsPerSecond) {
    /** Refuses a value that is negative or not a number. Infinity lifts a limit. */
    public DamageRules {
        require("reachMetres", reachMetres);
        require("cubicMetres", cubicMetres);
        require("strength", strength);
        require("speed", speed);
        require("damagesPerSecond", damagesPerSecond);
        require("cubicMetresPerSecond", cubicMetresPerSecond);
        require("shardsPerSecond", shardsPerSecond);
    }

    /** Returns rules that allow an automatic weapon, and a blast of 3 m every few seconds. */
    public static DamageRules defaults() {
        return new DamageRules(48, 250, Damage.EXPLOSIVE, 15, 20, 100, 3000);
    }

    /** Returns a copy with another reach. */
    public DamageRules withReachMetres(double value) {
        return new DamageRules(
                value,
                cubicMetres,
                strength,
                speed,
                damagesPerSecond,
                cubicMetresPerSecond,
                shardsPerSecond);
    }

    /** Returns a copy with another largest volume. */
    public DamageRules withCubicMetres(double value) {
        return new DamageRules(
                reachMetres,
                value,
                strength,
                speed,
                damagesPerSecond,
                cubicMetresPerSecond,
                shardsPerSecond);
    }

    /** Returns a copy with another greatest strength. */
    public DamageRules withStrength(double value) {
        return new DamageRules(
                reachMetres,
                cubicMetres,
                value,
                speed,
                damagesPerSecond,
                cubicMetresPerSecond,
                shardsPerSecond);
    }

    /** Returns a copy with another hardest push. */
    public DamageRules withSpeed(double value) {
        return new DamageRules(
                reachMetres,
                cubicMetres,
                strength,
                value,
                damagesPerSecond,
                cubicMetresPerSecond,
                shardsPerSecond);
    }

    /** Returns a copy with other rates, each for one second. */
    public DamageRules withRates(double damages, double volume, double shards) {
        return new DamageRules(reachMetres, cubicMetres, strength, speed, damages, volume, shards);
    }

    private static void require(String name, double value) {
        if (!(value >= 0)) {
            throw new IllegalArgumentException(name + " must be 0 or more, not " + value);
        }
    }
}

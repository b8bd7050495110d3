package org.ragnavoxel.net;

import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * What a server lets each player break. Damage that is too far away, too large or too frequent is
 * refused, and damage that is too strong or too fast is done at the limit. A player may save up two
 * seconds of each rate. Immutable.
 */
public final class DamageRules {
    private final double reachMetres;
    private final double maxCubicMetres;
    private final double maxStrength;
    private final double maxSpeed;
    private final double damagesPerSecond;
    private final double cubicMetresPerSecond;
    private final double shardsPerSecond;

    private DamageRules(Builder builder) {
        reachMetres = builder.reachMetres;
        maxCubicMetres = builder.maxCubicMetres;
        maxStrength = builder.maxStrength;
        maxSpeed = builder.maxSpeed;
        damagesPerSecond = builder.damagesPerSecond;
        cubicMetresPerSecond = builder.cubicMetresPerSecond;
        shardsPerSecond = builder.shardsPerSecond;
    }

    /** Returns rules that allow an automatic weapon, and a blast of 3 m every few seconds. */
    public static DamageRules defaults() {
        return builder().build();
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the distance from the player to the centre and to the source of a damage. */
    public double reachMetres() {
        return reachMetres;
    }

    /** Returns the largest volume of one damage with its rim. */
    public double maxCubicMetres() {
        return maxCubicMetres;
    }

    /** Returns the greatest {@linkplain Damage#strength strength}. */
    public double maxStrength() {
        return maxStrength;
    }

    /**
     * Returns the hardest push, which is also what a player can save up of pushes to themselves.
     */
    public double maxSpeed() {
        return maxSpeed;
    }

    /** Returns how often a player may do damage. */
    public double damagesPerSecond() {
        return damagesPerSecond;
    }

    /**
     * Returns how much a player may break; one damage of the largest volume can always be saved up.
     */
    public double cubicMetresPerSecond() {
        return cubicMetresPerSecond;
    }

    /** Returns how many shards may fit into the rims. */
    public double shardsPerSecond() {
        return shardsPerSecond;
    }

    /**
     * Collects rules, and refuses a bad one as it is set. Infinity lifts a limit. For one thread at
     * a time.
     */
    public static final class Builder {
        private double reachMetres = 48;
        private double maxCubicMetres = 250;
        private double maxStrength = Damage.EXPLOSIVE;
        private double maxSpeed = 15;
        private double damagesPerSecond = 20;
        private double cubicMetresPerSecond = 100;
        private double shardsPerSecond = 3000;

        private Builder() {}

        /**
         * Sets the distance from the player to the centre and to the source of a damage. By default
         * 48 m.
         */
        public Builder reachMetres(double metres) {
            reachMetres = require("reachMetres", metres);
            return this;
        }

        /**
         * Sets the largest volume of one damage with its rim. By default 250 m³, a blast of 3 m.
         */
        public Builder maxCubicMetres(double volume) {
            maxCubicMetres = require("maxCubicMetres", volume);
            return this;
        }

        /**
         * Sets the greatest {@linkplain Damage#strength strength}. By default {@link
         * Damage#EXPLOSIVE}.
         */
        public Builder maxStrength(double strength) {
            maxStrength = require("maxStrength", strength);
            return this;
        }

        /**
         * Sets the hardest push, which is also what a player can save up of pushes to themselves.
         * By default 15 m/s.
         */
        public Builder maxSpeed(double metresPerSecond) {
            maxSpeed = require("maxSpeed", metresPerSecond);
            return this;
        }

        /** Sets how often a player may do damage. By default 20. */
        public Builder damagesPerSecond(double count) {
            damagesPerSecond = require("damagesPerSecond", count);
            return this;
        }

        /**
         * Sets how much a player may break; one damage of the largest volume can always be saved
         * up. By default 100 m³.
         */
        public Builder cubicMetresPerSecond(double volume) {
            cubicMetresPerSecond = require("cubicMetresPerSecond", volume);
            return this;
        }

        /** Sets how many shards may fit into the rims. By default 3,000. */
        public Builder shardsPerSecond(double count) {
            shardsPerSecond = require("shardsPerSecond", count);
            return this;
        }

        /** Returns the rules so far. */
        public DamageRules build() {
            return new DamageRules(this);
        }

        private static double require(String name, double value) {
            return Checks.within(name, value, 0, Double.POSITIVE_INFINITY);
        }
    }
}

package org.ragnavoxel.net;

import java.util.Objects;
import java.util.function.IntPredicate;
import org.ragnavoxel.voxel.internal.checks.Checks;

/**
 * What a client may do to the terrain. Sizes are those of an edit's bounding boxes. A player may
 * use up two seconds' worth of a rate at once. Immutable.
 */
public final class EditRules {
    private final double reachMetres;
    private final double maxCubicMetres;
    private final double editsPerSecond;
    private final double cubicMetresPerSecond;
    private final double undosPerSecond;
    private final IntPredicate materials;

    private EditRules(Builder builder) {
        reachMetres = builder.reachMetres;
        maxCubicMetres = builder.maxCubicMetres;
        editsPerSecond = builder.editsPerSecond;
        cubicMetresPerSecond = builder.cubicMetresPerSecond;
        undosPerSecond = builder.undosPerSecond;
        materials = builder.materials;
    }

    /** Returns the defaults, which {@link Builder} lists. */
    public static EditRules defaults() {
        return builder().build();
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the distance from the player within which all of an edit must lie. */
    public double reachMetres() {
        return reachMetres;
    }

    /** Returns the size of the largest edit. */
    public double maxCubicMetres() {
        return maxCubicMetres;
    }

    /** Returns how often a player may edit. */
    public double editsPerSecond() {
        return editsPerSecond;
    }

    /** Returns how much a player may edit. */
    public double cubicMetresPerSecond() {
        return cubicMetresPerSecond;
    }

    /** Returns how often a player may undo or redo. */
    public double undosPerSecond() {
        return undosPerSecond;
    }

    /** Returns whether a player may set voxels to an id. */
    public boolean allows(int id) {
        return materials.test(id);
    }

    /**
     * Collects rules, and refuses a bad one as it is set. Infinity lifts a limit. For one thread at
     * a time.
     */
    public static final class Builder {
        private double reachMetres = 40;
        private double maxCubicMetres = 256;
        private double editsPerSecond = 250;
        private double cubicMetresPerSecond = 512;
        private double undosPerSecond = 10;
        private IntPredicate materials = _ -> true;

        private Builder() {}

        /** Sets the distance within which all of an edit must lie. By default 40 m. */
        public Builder reachMetres(double metres) {
            reachMetres = require("reachMetres", metres);
            return this;
        }

        /**
         * Sets the size of the largest edit. By default 256 m³, which takes a ball of 3 m radius.
         */
        public Builder maxCubicMetres(double volume) {
            maxCubicMetres = require("maxCubicMetres", volume);
            return this;
        }

        /** Sets how often a player may edit. By default 250, for an edit in each frame. */
        public Builder editsPerSecond(double count) {
            editsPerSecond = require("editsPerSecond", count);
            return this;
        }

        /** Sets how much a player may edit. By default 512 m³. */
        public Builder cubicMetresPerSecond(double volume) {
            cubicMetresPerSecond = require("cubicMetresPerSecond", volume);
            return this;
        }

        /** Sets how often a player may undo or redo. By default 10. With 0, no history is kept. */
        public Builder undosPerSecond(double count) {
            undosPerSecond = require("undosPerSecond", count);
            return this;
        }

        /** Sets the ids, air among them, that a player may set voxels to. By default all. */
        public Builder materials(IntPredicate allowed) {
            materials = Objects.requireNonNull(allowed, "allowed");
            return this;
        }

        /** Returns the rules so far. */
        public EditRules build() {
            return new EditRules(this);
        }

        private static double require(String name, double value) {
            return Checks.within(name, value, 0, Double.POSITIVE_INFINITY);
        }
    }
}

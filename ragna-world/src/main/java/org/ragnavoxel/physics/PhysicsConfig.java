package org.ragnavoxel.physics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.internal.checks.Checks;

/** The settings of a {@link Physics}. Immutable. */
public final class PhysicsConfig {
    private record Values(
            double gravity,
            double focusRadiusMetres,
            boolean fracture,
            boolean impacts,
            int maxDebris,
            double dustCubicMetres,
            double foliageDensity,
            List<Integer> layerMasks) {}

    private static final PhysicsConfig DEFAULTS =
            new PhysicsConfig(
                    new Values(
                            9.81,
                            4,
                            true,
                            true,
                            1000,
                            0.003,
                            150,
                            Collections.nCopies(Integer.SIZE, -1)));

    private final Values values;

    private PhysicsConfig(Values values) {
        this.values = values;
    }

    /** Returns the defaults. */
    public static PhysicsConfig defaults() {
        return DEFAULTS;
    }

    /** Returns the pull downwards in metres a second squared; 9.81 by default. */
    public double gravity() {
        return values.gravity;
    }

    /** Returns a copy with another gravity, from 0 to 1,000. */
    public PhysicsConfig withGravity(double metresPerSecondSquared) {
        Checks.within("gravity", metresPerSecondSquared, 0, 1000);
        return new PhysicsConfig(
                new Values(
                        metresPerSecondSquared,
                        focusRadiusMetres(),
                        fracture(),
                        impacts(),
                        maxDebris(),
                        dustCubicMetres(),
                        foliageDensity(),
                        values.layerMasks));
    }

    /** Returns how far around each focus colliders stand ready for new bodies; 4 by default. */
    public double focusRadiusMetres() {
        return values.focusRadiusMetres;
    }

    /** Returns a copy with another radius, from 0 to 32. Bodies get colliders anywhere. */
    public PhysicsConfig withFocusRadiusMetres(double metres) {
        Checks.within("focusRadiusMetres", metres, 0, 32);
        return new PhysicsConfig(
                new Values(
                        gravity(),
                        metres,
                        fracture(),
                        impacts(),
                        maxDebris(),
                        dustCubicMetres(),
                        foliageDensity(),
                        values.layerMasks));
    }

    /** Returns whether what an edit cuts off falls, as it does by default. */
    public boolean fracture() {
        return values.fracture;
    }

    /** Returns a copy with that on or off for later edits. A blast breaks things either way. */
    public PhysicsConfig withFracture(boolean on) {
        return new PhysicsConfig(
                new Values(
                        gravity(),
                        focusRadiusMetres(),
                        on,
                        impacts(),
                        maxDebris(),
                        dustCubicMetres(),
                        foliageDensity(),
                        values.layerMasks));
    }

    /** Returns whether hard collisions break what has a strength, as they do by default. */
    public boolean impacts() {
        return values.impacts;
    }

    /** Returns a copy with that on or off. They break the terrain only with {@link #fracture}. */
    public PhysicsConfig withImpacts(boolean on) {
        return new PhysicsConfig(
                new Values(
                        gravity(),
                        focusRadiusMetres(),
                        fracture(),
                        on,
                        maxDebris(),
                        dustCubicMetres(),
                        foliageDensity(),
                        values.layerMasks));
    }

    /**
     * Returns above how many pieces the oldest at rest are stamped back; 1,000 by default. Above
     * twice as many, and at least 256, moving ones are too.
     */
    public int maxDebris() {
        return values.maxDebris;
    }

    /** Returns a copy with another number, from 0 to 30,000. */
    public PhysicsConfig withMaxDebris(int pieces) {
        Checks.within("maxDebris", pieces, 0, 30_000);
        return new PhysicsConfig(
                new Values(
                        gravity(),
                        focusRadiusMetres(),
                        fracture(),
                        impacts(),
                        pieces,
                        dustCubicMetres(),
                        foliageDensity(),
                        values.layerMasks));
    }

    /** Returns the volume below which a fragment vanishes; by default 0.003, or 786 voxels. */
    public double dustCubicMetres() {
        return values.dustCubicMetres;
    }

    /** Returns a copy with another volume, from 0 to 1,000. */
    public PhysicsConfig withDustCubicMetres(double cubicMetres) {
        Checks.within("dustCubicMetres", cubicMetres, 0, 1000);
        return new PhysicsConfig(
                new Values(
                        gravity(),
                        focusRadiusMetres(),
                        fracture(),
                        impacts(),
                        maxDebris(),
                        cubicMetres,
                        foliageDensity(),
                        values.layerMasks));
    }

    /**
     * Returns the density in kilograms a cubic metre below which a material of the world is
     * foliage; 150 by default. Foliage stops no body and holds nothing up, and falls with the
     * nearest thing that does. A world whose finest level is above 0 has none.
     */
    public double foliageDensity() {
        return values.foliageDensity;
    }

    /** Returns a copy with another density, from 0 to 100,000. A change stamps all debris back. */
    public PhysicsConfig withFoliageDensity(double kilogramsPerCubicMetre) {
        Checks.within("foliageDensity", kilogramsPerCubicMetre, 0, 100_000);
        return new PhysicsConfig(
                new Values(
                        gravity(),
                        focusRadiusMetres(),
                        fracture(),
                        impacts(),
                        maxDebris(),
                        dustCubicMetres(),
                        kilogramsPerCubicMetre,
                        values.layerMasks));
    }

    /** Returns whether things on two layers meet, as all do by default. */
    public boolean collides(CollisionLayer one, CollisionLayer other) {
        return (maskOf(one.index()) & CollisionLayer.bitsOf(other)) != 0;
    }

    /**
     * Returns a copy in which things on two layers, which may be the same, meet or else pass
     * through each other. A trigger notices what its layer meets.
     */
    public PhysicsConfig withCollision(CollisionLayer one, CollisionLayer other, boolean meet) {
        List<Integer> masks = new ArrayList<>(values.layerMasks);
        if (meet != collides(one, other)) {
            masks.set(one.index(), maskOf(one.index()) ^ CollisionLayer.bitsOf(other));
            masks.set(other.index(), maskOf(other.index()) ^ CollisionLayer.bitsOf(one));
        }
        return new PhysicsConfig(
                new Values(
                        gravity(),
                        focusRadiusMetres(),
                        fracture(),
                        impacts(),
                        maxDebris(),
                        dustCubicMetres(),
                        foliageDensity(),
                        masks));
    }

    int maskOf(int layer) {
        return values.layerMasks.get(layer);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PhysicsConfig that && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return values.toString().replace("Values", "PhysicsConfig");
    }
}

package org.ragnavoxel.physics;

/**
 * The settings of a {@link Physics}. Immutable; each {@code with} method returns a changed copy.
 */
public final class PhysicsConfig {
    private static final PhysicsConfig DEFAULTS = new PhysicsConfig();

    private double gravity = 9.81;
    private double focusRadiusMetres = 4;
    private boolean fracture = true;
    private int maxDebris = 1000;
    private double dustCubicMetres = 0.003;
    private double foliageDensity = 150;

    private PhysicsConfig() {}

    /** Returns the defaults. */
    public static PhysicsConfig defaults() {
        return DEFAULTS;
    }

    /** Returns the pull downwards in metres a second squared; 9.81 by default. */
    public double gravity() {
        return gravity;
    }

    /** Sets the gravity, from 0 to 1,000. */
    public PhysicsConfig withGravity(double metresPerSecondSquared) {
        PhysicsConfig copy = copy();
        copy.gravity = Checks.within("gravity", metresPerSecondSquared, 0, 1000);
        return copy;
    }

    /** Returns how far around each focus colliders stand ready for new bodies; 4 by default. */
    public double focusRadiusMetres() {
        return focusRadiusMetres;
    }

    /** Sets that radius, from 0 to 32. Bodies get their colliders wherever they are. */
    public PhysicsConfig withFocusRadiusMetres(double metres) {
        PhysicsConfig copy = copy();
        copy.focusRadiusMetres = Checks.within("focusRadiusMetres", metres, 0, 32);
        return copy;
    }

    /** Returns whether what an edit cuts off falls, as it does by default. */
    public boolean fracture() {
        return fracture;
    }

    /** Turns that on or off for the edits from now on. A blast breaks things either way. */
    public PhysicsConfig withFracture(boolean on) {
        PhysicsConfig copy = copy();
        copy.fracture = on;
        return copy;
    }

    /** Returns above how many pieces those at rest are stamped back; 1,000 by default. */
    public int maxDebris() {
        return maxDebris;
    }

    /** Sets that number, from 0 to 30,000. */
    public PhysicsConfig withMaxDebris(int pieces) {
        PhysicsConfig copy = copy();
        copy.maxDebris = (int) Checks.within("maxDebris", pieces, 0, 30_000);
        return copy;
    }

    /** Returns the volume below which a fragment vanishes; by default 0.003, or 786 voxels. */
    public double dustCubicMetres() {
        return dustCubicMetres;
    }

    /** Sets that volume, from 0 to 1,000. */
    public PhysicsConfig withDustCubicMetres(double cubicMetres) {
        PhysicsConfig copy = copy();
        copy.dustCubicMetres = Checks.within("dustCubicMetres", cubicMetres, 0, 1000);
        return copy;
    }

    /**
     * Returns the density in kilograms a cubic metre below which a material of the world is
     * foliage; 150 by default. Foliage stops no body and holds nothing up, and falls with the
     * nearest thing that does. A world whose finest level is above 0 has none.
     */
    public double foliageDensity() {
        return foliageDensity;
    }

    /** Sets that density, from 0 to 100,000. A change stamps all debris back. */
    public PhysicsConfig withFoliageDensity(double kilogramsPerCubicMetre) {
        PhysicsConfig copy = copy();
        copy.foliageDensity = Checks.within("foliageDensity", kilogramsPerCubicMetre, 0, 100_000);
        return copy;
    }

    private PhysicsConfig copy() {
        var copy = new PhysicsConfig();
        copy.gravity = gravity;
        copy.focusRadiusMetres = focusRadiusMetres;
        copy.fracture = fracture;
        copy.maxDebris = maxDebris;
        copy.dustCubicMetres = dustCubicMetres;
        copy.foliageDensity = foliageDensity;
        return copy;
    }
}

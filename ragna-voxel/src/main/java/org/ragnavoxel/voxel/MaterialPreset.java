package org.ragnavoxel.voxel;

import org.ragnavoxel.voxel.Strength.Breakage;

/**
 * The density, friction and strength of a common substance, for {@link Material.Builder#preset}.
 * Later releases may add constants, so give a {@code switch} a default.
 */
public enum MaterialPreset {
    /** Window glass. */
    GLASS(2500, 0.4f, new Strength(20e6f, 200e6f, 15e6f, 5e3f, Breakage.SHATTERS)),
    /** Ice. */
    ICE(920, 0.05f, new Strength(1e6f, 5e6f, 0.7e6f, 20e3f, Breakage.SHATTERS)),
    /** Packed snow. */
    SNOW(400, 0.3f, new Strength(20e3f, 200e3f, 20e3f, 20e3f, Breakage.CRUMBLES)),
    /** Damp sand. */
    SAND(1600, 0.6f, new Strength(5e3f, 500e3f, 20e3f, 100e3f, Breakage.CRUMBLES)),
    /** Firm earth. */
    SOIL(1500, 0.6f, new Strength(30e3f, 1e6f, 60e3f, 150e3f, Breakage.CRUMBLES)),
    /** Plaster, and boards of it. */
    PLASTER(900, 0.6f, new Strength(0.5e6f, 3e6f, 0.5e6f, 50e3f, Breakage.CRUMBLES)),
    /** Timber. */
    WOOD(600, 0.5f, new Strength(40e6f, 35e6f, 6e6f, 200e3f, Breakage.SPLINTERS)),
    /** Hard plastic. */
    PLASTIC(1100, 0.35f, new Strength(35e6f, 60e6f, 25e6f, 300e3f, Breakage.TEARS)),
    /** Bricks in mortar. */
    BRICK(1900, 0.7f, new Strength(0.6e6f, 12e6f, 0.8e6f, 400e3f, Breakage.CHUNKS)),
    /** Concrete with no steel in it. */
    CONCRETE(2400, 0.7f, new Strength(3e6f, 30e6f, 4e6f, 1e6f, Breakage.CHUNKS)),
    /** Bedrock and cut stone. */
    STONE(2600, 0.6f, new Strength(5e6f, 80e6f, 10e6f, 1.5e6f, Breakage.CHUNKS)),
    /** Aluminium. */
    ALUMINIUM(2700, 0.45f, new Strength(200e6f, 200e6f, 120e6f, 30e6f, Breakage.TEARS)),
    /** Structural steel. */
    STEEL(7850, 0.45f, new Strength(350e6f, 350e6f, 200e6f, 100e6f, Breakage.TEARS));

    private final float density;
    private final float friction;

    @SuppressWarnings("ImmutableEnumChecker") // A record of numbers and a constant.
    private final Strength strength;

    MaterialPreset(float density, float friction, Strength strength) {
        this.density = density;
        this.friction = friction;
        this.strength = strength;
    }

    /** Returns the density in kilograms a cubic metre. */
    public float density() {
        return density;
    }

    /** Returns the coefficient of friction. */
    public float friction() {
        return friction;
    }

    /** Returns the strength. */
    public Strength strength() {
        return strength;
    }
}

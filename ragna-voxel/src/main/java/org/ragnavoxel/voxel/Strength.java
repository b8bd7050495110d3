package org.ragnavoxel.voxel;

import java.util.Objects;

/**
 * What it takes to break a material. Immutable.
 *
 * @param tensilePascals the pull that it bears, which also decides where it breaks when bent
 * @param compressivePascals the pressure that it bears
 * @param shearPascals the sideways stress that it bears
 * @param toughness the energy with which a blow destroys a cubic metre of it, in joules
 * @param breakage the manner in which it comes apart
 */
public record Strength(
        float tensilePascals,
        float compressivePascals,
        float shearPascals,
        float toughness,
        Breakage breakage) {
    /** The most that any of the numbers may be. */
    public static final float MOST = 1e12f;

    /**
     * How a material comes apart. Later releases may add constants, so give a {@code switch} a
     * default.
     */
    public enum Breakage {
        /** Into lumps, as stone does. */
        CHUNKS,
        /** Into small shards, with cracks that run far from the blow, as glass does. */
        SHATTERS,
        /** Into long splinters, as wood does. */
        SPLINTERS,
        /** Into dust and a few clods, as soil does. */
        CRUMBLES,
        /** Only where it is struck, and with no shards, as metal does. */
        TEARS
    }

    /** Refuses a number that is not from 1 to {@link #MOST}. */
    public Strength {
        check("tensilePascals", tensilePascals);
        check("compressivePascals", compressivePascals);
        check("shearPascals", shearPascals);
        check("toughness", toughness);
        Objects.requireNonNull(breakage, "breakage");
    }

    /** Returns this with all four numbers multiplied. */
    public Strength times(float factor) {
        return new Strength(
                tensilePascals * factor,
                compressivePascals * factor,
                shearPascals * factor,
                toughness * factor,
                breakage);
    }

    private static void check(String name, float value) {
        if (!(value >= 1 && value <= MOST)) {
            throw new IllegalArgumentException(
                    "A strength's %s must be from 1 to 1e12, not %s".formatted(name, value));
        }
    }
}

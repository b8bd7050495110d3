package org.ragnavoxel.importer.internal.voxelise;

import org.ragnavoxel.voxel.Material;

/**
 * A voxel's look in one {@code int}: 24 bits of sRGB, and above them a bit for translucent, a bit
 * for metal, 3 bits of roughness and 3 of emission.
 */
final class Looks {
    static final int RGB = 0xFFFFFF;
    static final int TRANSLUCENT = 1 << 24;
    static final int METAL = 1 << 25;

    private static final int ROUGHNESS_SHIFT = 26;
    private static final int EMISSION_SHIFT = 29;
    private static final float[] ROUGHNESS = {0.05f, 0.2f, 0.35f, 0.5f, 0.7f, 0.9f};

    private Looks() {}

    /** Returns the bits of the nearest roughness that a look can have. */
    static int roughness(float value) {
        int step = 0;
        while (step < ROUGHNESS.length - 1 && value > (ROUGHNESS[step] + ROUGHNESS[step + 1]) / 2) {
            step++;
        }
        return step << ROUGHNESS_SHIFT;
    }

    /** Returns the bits of the nearest of the emissions 1, 2, 4 and so on to 64. */
    static int emission(float value) {
        return (1 + Math.clamp(Math.getExponent(1.4f * value), 0, 6)) << EMISSION_SHIFT;
    }

    static float roughnessOf(int look) {
        return ROUGHNESS[(look >> ROUGHNESS_SHIFT) & 7];
    }

    static int emissionOf(int look) {
        return (1 << (look >>> EMISSION_SHIFT)) >> 1;
    }

    /**
     * The name says all about the material, so those of two models clash only if they are equal.
     */
    static Material toMaterial(int look) {
        boolean translucent = (look & TRANSLUCENT) != 0;
        boolean metal = (look & METAL) != 0;
        String name =
                "mesh #%06x roughness %s".formatted(look & RGB, roughnessOf(look))
                        + (translucent ? " translucent" : "")
                        + (metal ? " metal" : "")
                        + (emissionOf(look) == 0 ? "" : " emission " + emissionOf(look));
        return Material.builder(name)
                .colour(look & RGB)
                .colourVariation(0)
                .roughness(roughnessOf(look))
                .metalness(metal ? 1 : 0)
                .emission(emissionOf(look))
                .kind(translucent ? Material.Kind.TRANSLUCENT : Material.Kind.OPAQUE)
                .build();
    }
}

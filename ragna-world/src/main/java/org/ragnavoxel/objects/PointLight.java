package org.ragnavoxel.objects;

/**
 * The component that gives off light at its entity's {@link Transform}. The lights that matter most
 * at the camera cast shadows, and the 1,024 that matter most are drawn. Immutable.
 *
 * @param colour as 0xRRGGBB in sRGB
 * @param intensity the light at one metre, where 1 is about the noon sun's; 0 or more
 * @param rangeMetres the distance at which it has faded to nothing; above 0
 */
public record PointLight(int colour, float intensity, float rangeMetres) {
    /** Checks the values. */
    public PointLight {
        if (colour >>> 24 != 0) {
            throw new IllegalArgumentException(
                    "A light's colour is 0xRRGGBB, not 0x" + Integer.toHexString(colour));
        }
        if (!(intensity >= 0 && rangeMetres > 0 && Float.isFinite(intensity + rangeMetres))) {
            throw new IllegalArgumentException(
                    "A light needs a finite intensity of 0 or more and a finite range above 0, not"
                            + " %s and %s".formatted(intensity, rangeMetres));
        }
    }
}

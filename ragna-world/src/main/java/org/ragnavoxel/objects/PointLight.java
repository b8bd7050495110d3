package org.ragnavoxel.objects;

/**
 * The component that gives off light on all sides at its entity's {@link Transform}, and casts
 * shadows. Of these and the {@link SpotLight}s, the 1,024 that matter most at the camera are drawn.
 * Immutable.
 *
 * @param colour as 0xRRGGBB in sRGB
 * @param intensity the light at one metre, where 1 is about the noon sun's; 0 or more
 * @param rangeMetres the distance at which it has faded to nothing; above 0
 * @param radiusMetres the size of the source, which makes shadows soft; 0 or more
 */
public record PointLight(int colour, float intensity, float rangeMetres, float radiusMetres) {
    static final float DEFAULT_RADIUS_METRES = 0.0625f;

    /** Checks the values. */
    public PointLight {
        check(colour, intensity, rangeMetres, radiusMetres);
    }

    /** Makes a light with a radius of 6.25 cm. */
    public PointLight(int colour, float intensity, float rangeMetres) {
        this(colour, intensity, rangeMetres, DEFAULT_RADIUS_METRES);
    }

    /** Returns this light with a source of another size. At 0 its shadows are hard. */
    public PointLight withRadiusMetres(float metres) {
        return new PointLight(colour, intensity, rangeMetres, metres);
    }

    static void check(int colour, float intensity, float rangeMetres, float radiusMetres) {
        if (colour >>> 24 != 0) {
            throw new IllegalArgumentException(
                    "A light's colour is 0xRRGGBB, not 0x" + Integer.toHexString(colour));
        }
        if (!(intensity >= 0 && rangeMetres > 0 && Float.isFinite(intensity + rangeMetres))) {
            throw new IllegalArgumentException(
                    "A light needs a finite intensity of 0 or more and a finite range above 0, not"
                            + " %s and %s".formatted(intensity, rangeMetres));
        }
        if (!(radiusMetres >= 0 && Float.isFinite(radiusMetres))) {
            throw new IllegalArgumentException(
                    "A light needs a finite radius of 0 or more, not " + radiusMetres);
        }
    }
}

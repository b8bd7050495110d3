package org.ragnavoxel.objects;

/**
 * The component that gives off a cone of light along the forward axis of its entity's {@link
 * Transform}, which is −Z until {@link Transform#withForward} turns it. Within the cone it is a
 * {@link PointLight} of the same values. Immutable.
 *
 * @param colour as 0xRRGGBB in sRGB
 * @param intensity the light at one metre, where 1 is about the noon sun's; 0 or more
 * @param rangeMetres the distance at which it has faded to nothing; above 0
 * @param innerRadians the angle from the axis up to which it is at its brightest; 0 or more
 * @param outerRadians the angle from the axis at which it has faded to nothing; above 0, no less
 *     than the inner one, and at most π
 * @param radiusMetres the size of the source, which makes shadows soft; 0 or more
 */
public record SpotLight(
        int colour,
        float intensity,
        float rangeMetres,
        float innerRadians,
        float outerRadians,
        float radiusMetres) {
    /** Checks the values. */
    public SpotLight {
        PointLight.check(colour, intensity, rangeMetres, radiusMetres);
        if (!(innerRadians >= 0 && innerRadians <= outerRadians)
                || !(outerRadians > 0 && outerRadians <= (float) Math.PI)) {
            throw new IllegalArgumentException(
                    "A spot light needs angles in radians with 0 <= inner <= outer <= pi and outer"
                            + " above 0, not %s and %s".formatted(innerRadians, outerRadians));
        }
    }

    /** Returns a light with a radius of 6.25 cm, which fades over the outer quarter of its cone. */
    public static SpotLight of(
            int colour, float intensity, float rangeMetres, double outerRadians) {
        return new SpotLight(
                colour,
                intensity,
                rangeMetres,
                (float) (0.75 * outerRadians),
                (float) outerRadians,
                PointLight.DEFAULT_RADIUS_METRES);
    }

    /** Returns this light with another cone. */
    public SpotLight withCone(double inner, double outer) {
        return new SpotLight(
                colour, intensity, rangeMetres, (float) inner, (float) outer, radiusMetres);
    }

    /** Returns this light with a source of another size. At 0 its shadows are hard. */
    public SpotLight withRadiusMetres(float metres) {
        return new SpotLight(colour, intensity, rangeMetres, innerRadians, outerRadians, metres);
    }
}

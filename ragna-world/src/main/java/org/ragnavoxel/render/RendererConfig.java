package org.ragnavoxel.render;

/** How far a renderer's picture reaches, in metres, and whether it is checked. Immutable. */
public final class RendererConfig {
    private static final RendererConfig DEFAULTS =
            new RendererConfig(6000, Float.POSITIVE_INFINITY, false);

    private final float fogDistance;
    private final float viewDistance;
    private final boolean countsHoles;

    private RendererConfig(float fogDistance, float viewDistance, boolean countsHoles) {
        this.fogDistance = fogDistance;
        this.viewDistance = viewDistance;
        this.countsHoles = countsHoles;
    }

    /** Returns a clear day, with a view as far as there is terrain. */
    public static RendererConfig defaults() {
        return DEFAULTS;
    }

    /** Returns the distance at which haze hides half of what lies behind it. */
    public float fogDistance() {
        return fogDistance;
    }

    /** Returns the distance by which everything has faded into the sky. */
    public float viewDistance() {
        return viewDistance;
    }

    /** Returns a copy with another fog distance, which is infinite for no haze. */
    public RendererConfig withFogDistance(float metres) {
        return new RendererConfig(positive("fog", metres), viewDistance, countsHoles);
    }

    /** Returns a copy with another view distance. The picture also ends where the terrain does. */
    public RendererConfig withViewDistance(float metres) {
        return new RendererConfig(fogDistance, positive("view", metres), countsHoles);
    }

    /** Returns whether frames are searched for holes; by default they are not. */
    public boolean countsHoles() {
        return countsHoles;
    }

    /**
     * Returns a copy that does or does not measure {@link RenderStats#holePixels} and {@link
     * RenderStats#coarseShare}. Measuring draws the terrain a second time, and changes no pixel.
     */
    public RendererConfig withHoleCounting(boolean on) {
        return new RendererConfig(fogDistance, viewDistance, on);
    }

    private static float positive(String name, float metres) {
        if (!(metres > 0)) {
            throw new IllegalArgumentException(
                    "The " + name + " distance must be above 0 metres, not " + metres);
        }
        return metres;
    }
}

package org.ragnavoxel.render;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The haze, reach, exposure, effects, quality and render scale of a renderer's picture. Immutable.
 */
public final class RendererConfig {
    /** The least render scale: a quarter of the picture's width and height. */
    public static final double MIN_RENDER_SCALE = 0.25;

    private static final RendererConfig DEFAULTS = new RendererConfig();
    private static final int MAX_STOPS = 16;

    // Written only while a copy is made.
    private double fogDistanceMetres = 9000;
    private double viewDistanceMetres = Double.POSITIVE_INFINITY;
    private double exposureStops;
    private Map<Effect, Boolean> switched = Map.of();
    private DebugView debugView = DebugView.NONE;
    private boolean holeCounting;
    private OptionalDouble renderScale = OptionalDouble.empty();
    private OptionalDouble targetFrameRate = OptionalDouble.empty();
    private Optional<Quality> quality = Optional.empty();
    private double sharpness = 0.35;

    private RendererConfig() {}

    /**
     * Returns a clear day, with a view as far as there is terrain and the quality's own effects.
     */
    public static RendererConfig defaults() {
        return DEFAULTS;
    }

    /** Returns the distance in metres at which haze hides half of what lies behind it. */
    public double fogDistanceMetres() {
        return fogDistanceMetres;
    }

    /** Returns a copy with another fog distance, which is infinite for no haze. */
    public RendererConfig withFogDistanceMetres(double metres) {
        RendererConfig copy = copy();
        copy.fogDistanceMetres = positive("fog", metres);
        return copy;
    }

    /** Returns the distance in metres by which everything has faded into the sky. */
    public double viewDistanceMetres() {
        return viewDistanceMetres;
    }

    /** Returns a copy with another view distance. The picture also ends where the terrain does. */
    public RendererConfig withViewDistanceMetres(double metres) {
        RendererConfig copy = copy();
        copy.viewDistanceMetres = positive("view", metres);
        return copy;
    }

    /** Returns how many times the picture's brightness is doubled; 0 by default. */
    public double exposureStops() {
        return exposureStops;
    }

    /**
     * Returns a copy that is brighter or darker by up to 16 stops, on top of automatic exposure.
     */
    public RendererConfig withExposureStops(double stops) {
        if (!(Math.abs(stops) <= MAX_STOPS)) {
            throw new IllegalArgumentException(
                    "The exposure must be from -%d to %d stops, not %s"
                            .formatted(MAX_STOPS, MAX_STOPS, stops));
        }
        RendererConfig copy = copy();
        copy.exposureStops = stops;
        return copy;
    }

    /** Returns the render scale asked for; empty, as by default, to suit the device. */
    public OptionalDouble renderScale() {
        return renderScale;
    }

    /**
     * Returns a copy that draws the world at a share of the picture's width and height, from 0.25
     * to 1, and upscales it over several frames (TAAU). The overlay is always drawn at full size.
     */
    public RendererConfig withRenderScale(double scale) {
        if (!(scale >= MIN_RENDER_SCALE && scale <= 1)) {
            throw new IllegalArgumentException(
                    "The render scale must be from %s to 1, not %s"
                            .formatted(MIN_RENDER_SCALE, scale));
        }
        RendererConfig copy = copy();
        copy.renderScale = OptionalDouble.of(scale);
        return copy;
    }

    /** Returns a copy that leaves the render scale to the renderer. */
    public RendererConfig withAutomaticRenderScale() {
        RendererConfig copy = copy();
        copy.renderScale = OptionalDouble.empty();
        return copy;
    }

    /** Returns the frames a second that the render scale is steered for; by default empty. */
    public OptionalDouble targetFrameRate() {
        return targetFrameRate;
    }

    /**
     * Returns a copy with dynamic resolution: from frame to frame, the render scale follows what
     * the GPU can draw at a rate of 1 to 1,000 frames a second. It goes no higher than the scale
     * {@linkplain #withRenderScale asked for}, or else than 1. This does not limit the frame rate.
     */
    public RendererConfig withTargetFrameRate(double framesPerSecond) {
        if (!(framesPerSecond >= 1 && framesPerSecond <= 1000)) {
            throw new IllegalArgumentException(
                    "The target frame rate must be from 1 to 1000, not " + framesPerSecond);
        }
        RendererConfig copy = copy();
        copy.targetFrameRate = OptionalDouble.of(framesPerSecond);
        return copy;
    }

    /** Returns a copy whose render scale does not change from frame to frame. */
    public RendererConfig withoutTargetFrameRate() {
        RendererConfig copy = copy();
        copy.targetFrameRate = OptionalDouble.empty();
        return copy;
    }

    /** Returns the quality switched to; empty, as by default, for the application's own. */
    public Optional<Quality> quality() {
        return quality;
    }

    /**
     * Returns a copy with another quality. Frames go on at the old one until the shaders of the new
     * one are compiled, and {@link Renderer#quality} then changes.
     */
    public RendererConfig withQuality(Quality next) {
        RendererConfig copy = copy();
        copy.quality = Optional.of(Objects.requireNonNull(next, "quality"));
        return copy;
    }

    /** Returns a copy with the quality that the application started with, or finds by itself. */
    public RendererConfig withDefaultQuality() {
        RendererConfig copy = copy();
        copy.quality = Optional.empty();
        return copy;
    }

    /** Returns how much the picture is sharpened after anti-aliasing; 0.35 by default. */
    public double sharpness() {
        return sharpness;
    }

    /** Returns a copy with another sharpness, from 0 for none to 1. */
    public RendererConfig withSharpness(double amount) {
        if (!(amount >= 0 && amount <= 1)) {
            throw new IllegalArgumentException("The sharpness must be from 0 to 1, not " + amount);
        }
        RendererConfig copy = copy();
        copy.sharpness = amount;
        return copy;
    }

    /** Returns whether an effect is on in a renderer of a quality. */
    public boolean isOn(Effect effect, Quality quality) {
        return switched.getOrDefault(effect, quality.includes(effect));
    }

    /**
     * Returns a copy with an effect on or off at every quality. The first frame with a new choice
     * of effects waits while the driver compiles shaders.
     */
    public RendererConfig withEffect(Effect effect, boolean on) {
        Map<Effect, Boolean> next = new HashMap<>(switched);
        next.put(Objects.requireNonNull(effect, "effect"), on);
        RendererConfig copy = copy();
        copy.switched = Map.copyOf(next);
        return copy;
    }

    /** Returns what the picture shows of the engine's structures; by default nothing. */
    public DebugView debugView() {
        return debugView;
    }

    /** Returns a copy with another debug view. */
    public RendererConfig withDebugView(DebugView view) {
        RendererConfig copy = copy();
        copy.debugView = Objects.requireNonNull(view, "view");
        return copy;
    }

    /** Returns whether frames are searched for holes; by default they are not. */
    public boolean holeCounting() {
        return holeCounting;
    }

    /**
     * Returns a copy that does or does not measure {@link RenderStats#holePixels} and {@link
     * RenderStats#coarseShare}. Measuring draws the terrain a second time, and changes no pixel.
     */
    public RendererConfig withHoleCounting(boolean on) {
        RendererConfig copy = copy();
        copy.holeCounting = on;
        return copy;
    }

    private RendererConfig copy() {
        var copy = new RendererConfig();
        copy.fogDistanceMetres = fogDistanceMetres;
        copy.viewDistanceMetres = viewDistanceMetres;
        copy.exposureStops = exposureStops;
        copy.switched = switched;
        copy.debugView = debugView;
        copy.holeCounting = holeCounting;
        copy.renderScale = renderScale;
        copy.targetFrameRate = targetFrameRate;
        copy.quality = quality;
        copy.sharpness = sharpness;
        return copy;
    }

    private static double positive(String name, double metres) {
        if (!(metres > 0)) {
            throw new IllegalArgumentException(
                    "The " + name + " distance must be above 0 metres, not " + metres);
        }
        return metres;
    }
}

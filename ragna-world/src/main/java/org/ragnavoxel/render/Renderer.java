package org.ragnavoxel.render;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3dc;
import org.joml.Vector3ic;
import org.ragnavoxel.render.internal.terrain.TerrainTarget;

/**
 * Draws the world to a window or off screen. The application makes it and closes it, and only the
 * thread that runs the application may call it. Games do not implement this interface.
 */
public interface Renderer {
    /** Returns the name of the device that draws. */
    String deviceName();

    /** Returns the name and the version of the device's driver, for a bug report. */
    String driverName();

    /**
     * Returns the quality asked for, or else the one that suits the device. It changes soon after
     * {@link RendererConfig#withQuality}, and while an adaptive application measures a new device.
     */
    Quality quality();

    /**
     * Returns the share of {@link #width} and {@link #height} at which the world is drawn: the one
     * {@linkplain RendererConfig#withRenderScale asked for}, or else the one that suits the device.
     * It is lower than asked for only if the device has no memory for more, or no time at the
     * {@linkplain RendererConfig#withTargetFrameRate target frame rate}.
     */
    double renderScale();

    /** Returns the width of the picture in pixels; 0 while the window is minimised. */
    int width();

    /** Returns the height of the picture in pixels; 0 while the window is minimised. */
    int height();

    /** Returns a live view of the unit vector towards the sun. */
    Vector3dc sunDirection();

    /** Sets the direction towards the sun, of any length but zero. */
    void setSunDirection(double x, double y, double z);

    /**
     * Puts the sun where it stands at an hour: it rises at 6 towards +X, stands 55° high towards +Z
     * at 12, and sets at 18. The moon is opposite. Hours beyond 0 to 24 wrap around.
     */
    default void setTimeOfDay(double hours) {
        if (!Double.isFinite(hours)) {
            throw new IllegalArgumentException("The time of day must be finite, not " + hours);
        }
        double turn = (hours - 6) * Math.PI / 12;
        double tilt = Math.toRadians(55);
        setSunDirection(
                Math.cos(turn), Math.sin(turn) * Math.sin(tilt), Math.sin(turn) * Math.cos(tilt));
    }

    /** Returns the haze, the reach, the exposure and the effects of the picture. */
    RendererConfig config();

    /** Replaces the configuration, from the next frame on. */
    void configure(RendererConfig config);

    /** Returns a live view of the floating origin in whole blocks: the zero of render space. */
    Vector3ic origin();

    /** Moves the floating origin. The picture does not change. */
    void setOrigin(int blockX, int blockY, int blockZ);

    /** Returns live figures of the newest frame that the GPU has finished. */
    RenderStats stats();

    /** Waits until the GPU has finished every frame, so that {@link #stats} describes the last. */
    void flush();

    /** Waits for the last frame drawn and returns its pixels. Throws if none has been drawn. */
    Picture capture();

    /**
     * Returns the last frame drawn without waiting for the GPU, shrunk to no more than a width,
     * with each pixel the mean of those it covers. The future completes on another thread, with no
     * need for more frames. Throws if none has been drawn.
     */
    CompletableFuture<Picture> captureAsync(int maxWidth);

    /**
     * Waits for the last frame drawn and writes it as a PNG.
     *
     * @throws java.io.UncheckedIOException if the file cannot be written
     */
    default void screenshot(Path file) {
        capture().writePng(file);
    }

    /**
     * Returns what a scene or a streamer draws to, for the engine's own use.
     *
     * @hidden
     */
    @SuppressWarnings({"exports", "InvalidBlockTag"}) // Javadoc allows the tag on a method.
    TerrainTarget terrainTarget();
}

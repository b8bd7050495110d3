package org.ragnavoxel.vulkan.internal.fit;

import static org.ragnavoxel.render.RendererConfig.MIN_RENDER_SCALE;

/**
 * Steers the render scale by the GPU's time for each frame (dynamic resolution). It falls at once
 * when frames are late, and rises slowly, so that it does not hunt.
 */
final class DynamicScale {
    /** The share of a frame's time that it aims to fill, and above which it gives way. */
    private static final double AIM = 0.85;

    private static final double LIMIT = 0.95;

    /** It rises only while frames take less than this share. */
    private static final double SLACK = 0.78;

    private static final double MOST_RISE = 0.005;
    private static final double MOST_FALL = 0.75;

    private double scale = 1;
    private boolean wasLate;

    /** Returns the scale for the next frame, and keeps it from rising above {@code highest}. */
    double scale(double highest) {
        scale = Math.clamp(scale, MIN_RENDER_SCALE, highest);
        return scale;
    }

    /** Takes a finished frame, which may have been drawn before the last change. */
    void add(double gpuMs, double drawnScale, double frameMs) {
        // Part of the time does not fall with the pixels, so this errs towards a small step.
        double affordable = drawnScale * Math.sqrt(AIM * frameMs / gpuMs);
        boolean late = gpuMs > LIMIT * frameMs;
        // One slow frame alone is a hitch, which fewer pixels would not have prevented.
        if (late && wasLate) {
            scale = Math.min(scale, Math.max(affordable, MOST_FALL * drawnScale));
        } else if (gpuMs < SLACK * frameMs) {
            scale = Math.clamp(affordable, scale, scale + MOST_RISE);
        }
        wasLate = late;
    }
}

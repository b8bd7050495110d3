package org.ragnavoxel.vulkan.internal.pass;

import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.ragnavoxel.render.RendererConfig;

/** The sun, the clock and the configuration, as the game has set them. */
public final class Atmosphere {
    /** The moon takes over once the sun is this far below the horizon. */
    private static final float LOWEST_SUN = -0.03f;

    private final Vector3f sun = new Vector3f();
    private final Vector3f key = new Vector3f();
    private RendererConfig config = RendererConfig.defaults();
    private double seconds;

    public Atmosphere() {
        setSun(0.72f, 0.50f, 0.42f);
    }

    public Vector3fc sun() {
        return sun;
    }

    /** Returns the direction towards the light that casts shadows. */
    Vector3fc key() {
        return key;
    }

    public void setSun(float x, float y, float z) {
        double length = Math.hypot(x, Math.hypot(y, z));
        if (!(length > 0 && Double.isFinite(length))) {
            throw new IllegalArgumentException(
                    "The direction to the sun must be finite and not zero, but is (%s, %s, %s)"
                            .formatted(x, y, z));
        }
        sun.set(x / length, y / length, z / length);
        sun.mul(sun.y < LOWEST_SUN ? -1 : 1, key);
    }

    public RendererConfig config() {
        return config;
    }

    void configure(RendererConfig next) {
        config = next;
    }

    double seconds() {
        return seconds;
    }

    public void setSeconds(double now) {
        seconds = now;
    }
}

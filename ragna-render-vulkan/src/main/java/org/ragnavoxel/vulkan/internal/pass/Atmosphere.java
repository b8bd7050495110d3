package org.ragnavoxel.vulkan.internal.pass;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.render.RendererConfig;

/** The sun, the clock and the configuration, as the game has set them. */
public final class Atmosphere {
    /** The moon takes over once the sun is this far below the horizon. */
    private static final double LOWEST_SUN = -0.03;

    private final Vector3d sun = new Vector3d();
    private final Vector3d key = new Vector3d();
    private RendererConfig config = RendererConfig.defaults();
    private double seconds;

    public Atmosphere() {
        setSun(0.72, 0.50, 0.42);
    }

    public Vector3dc sun() {
        return sun;
    }

    /** Returns the direction towards the light that casts shadows. */
    Vector3dc key() {
        return key;
    }

    public void setSun(double x, double y, double z) {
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

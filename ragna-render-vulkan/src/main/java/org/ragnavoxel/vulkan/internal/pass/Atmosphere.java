package org.ragnavoxel.vulkan.internal.pass;

import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.ragnavoxel.render.RendererConfig;

/** The sun and the haze, and the colours of light that follow from them, in linear RGB. */
public final class Atmosphere {
    private static final Vector3fc DAY_ZENITH = new Vector3f(0.045f, 0.21f, 0.60f);
    private static final Vector3fc DAY_HORIZON = new Vector3f(0.58f, 0.75f, 0.90f);
    private static final Vector3fc DUSK_ZENITH = new Vector3f(0.045f, 0.125f, 0.30f);
    private static final Vector3fc DUSK_HORIZON = new Vector3f(0.62f, 0.44f, 0.30f);
    private static final Vector3fc NIGHT_ZENITH = new Vector3f(0.004f, 0.008f, 0.022f);
    private static final Vector3fc NIGHT_HORIZON = new Vector3f(0.014f, 0.021f, 0.04f);

    /** The optical depth of the air straight up. */
    private static final Vector3fc EXTINCTION = new Vector3f(0.035f, 0.09f, 0.23f);

    private static final float SUN_ABOVE_THE_AIR = 2.05f;

    private final Vector3f sun = new Vector3f();
    final Vector3f sunlight = new Vector3f();
    final Vector3f zenith = new Vector3f();
    final Vector3f horizon = new Vector3f();
    private RendererConfig config = RendererConfig.defaults();

    public Atmosphere() {
        setSun(0.72f, 0.50f, 0.42f);
    }

    public Vector3fc sun() {
        return sun;
    }

    public void setSun(float x, float y, float z) {
        double length = Math.hypot(x, Math.hypot(y, z));
        if (!(length > 0 && Double.isFinite(length))) {
            throw new IllegalArgumentException(
                    "The direction to the sun must be finite and not zero, but is (%s, %s, %s)"
                            .formatted(x, y, z));
        }
        sun.set(x / length, y / length, z / length);

        float airMass = 1 / (Math.max(sun.y, 0) + 0.04f);
        sunlight.set(
                        Math.exp(-EXTINCTION.x() * airMass),
                        Math.exp(-EXTINCTION.y() * airMass),
                        Math.exp(-EXTINCTION.z() * airMass))
                .mul(SUN_ABOVE_THE_AIR * ramp(-0.06f, 0.02f, sun.y));
        float dusk = ramp(-0.22f, 0.02f, sun.y);
        float day = ramp(0, 0.4f, sun.y);
        zenith.set(NIGHT_ZENITH).lerp(DUSK_ZENITH, dusk).lerp(DAY_ZENITH, day);
        horizon.set(NIGHT_HORIZON).lerp(DUSK_HORIZON, dusk).lerp(DAY_HORIZON, day);
    }

    public RendererConfig config() {
        return config;
    }

    public void configure(RendererConfig next) {
        config = next;
    }

    private static float ramp(float from, float to, float value) {
        float t = Math.clamp((value - from) / (to - from), 0, 1);
        return t * t * (3 - 2 * t);
    }
}

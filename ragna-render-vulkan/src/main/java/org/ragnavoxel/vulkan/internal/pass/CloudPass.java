package org.ragnavoxel.vulkan.internal.pass;

import org.joml.Vector3dc;
import org.ragnavoxel.render.Effect;

/** Moves the clouds with the wind, and draws them at a quarter of the pixels each frame. */
final class CloudPass implements Pass {
    private static final double WIND_KILOMETRES_A_SECOND = 0.008;

    /**
     * The pattern starts over after this far, while a float still places it to a few decimetres.
     */
    private static final double PERIOD_KILOMETRES = 4096;

    /** The place in the pattern above the world's zero at the start, where a high sun is clear. */
    private static final double START_X = 53;

    private static final double START_Z = 73;

    private final Shader shader;
    private final Atmosphere atmosphere;
    private double x;
    private double z;

    CloudPass(PassSetup setup) {
        shader = setup.shader("clouds");
        atmosphere = setup.atmosphere();
        setup.history("CLOUDS", Format.RGBA16F, Extent.DRAWN);
    }

    @Override
    public void prepare(Frame frame) {
        Vector3dc eye = frame.camera().position();
        double drift = WIND_KILOMETRES_A_SECOND * atmosphere.seconds();
        double nextX = Math.IEEEremainder(START_X + eye.x() / 1000 + drift, PERIOD_KILOMETRES);
        double nextZ = Math.IEEEremainder(START_Z + eye.z() / 1000, PERIOD_KILOMETRES);
        frame.constants().put("cloudOffset", nextX, nextZ).put("cloudsMoved", nextX - x, nextZ - z);
        x = nextX;
        z = nextZ;
    }

    @Override
    public void record(Frame frame) {
        if (frame.isOn(Effect.CLOUDS)) {
            frame.pixels(shader, Math.ceilDiv(frame.width(), 2), Math.ceilDiv(frame.height(), 2));
        }
    }
}

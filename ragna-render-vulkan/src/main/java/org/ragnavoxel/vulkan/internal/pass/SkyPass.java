package org.ragnavoxel.vulkan.internal.pass;

import org.joml.Vector3d;

/** Keeps the table of the sky's colours, and the daylight that follows from it, up to date. */
public final class SkyPass implements Pass {
    public static final int WIDTH = 96;
    public static final int HEIGHT = 48;

    private static final int DAYLIGHT_BYTES = 48;
    private static final int HEIGHT_STEP_METRES = 32;
    private static final int MAX_HEIGHT_METRES = 30_000;

    private final Shader shader;
    private final Atmosphere atmosphere;
    private final Vector3d sun = new Vector3d();
    private int height;

    SkyPass(PassSetup setup) {
        shader = setup.shader("atmosphere");
        atmosphere = setup.atmosphere();
        setup.image("SKY", Format.RGBA16F, (_, _) -> new Extent(WIDTH, HEIGHT));
        setup.buffer("DAYLIGHT", (_, _) -> DAYLIGHT_BYTES);
    }

    @Override
    public void record(Frame frame) {
        double metres = Math.clamp(frame.camera().position().y(), 0, MAX_HEIGHT_METRES);
        int now = (int) metres & -HEIGHT_STEP_METRES;
        if (frame.number() == 0 || now != height || !sun.equals(atmosphere.sun())) {
            height = now;
            sun.set(atmosphere.sun());
            frame.with(0, 0, height).pixels(shader, WIDTH, HEIGHT);
            frame.with(1, 0, height).groups(shader, 1, 1);
        }
    }
}

package org.ragnavoxel.vulkan.internal.pass;

/**
 * Lays water, glass, particles and light shafts over the opaque faces. The rays of translucent
 * faces are traced first, for one pixel in each square.
 */
public final class TranslucentPass implements Pass {
    /** How many translucent faces a pixel shows. */
    public static final int LAYERS = 4;

    /** The edge of the squares of pixels that share their rays. */
    public static final int STRIDE = 2;

    private static final int OUTLOOK_BYTES = 16;

    private final ParticlePass particles;
    private final Shader outlook;
    private final Shader plain;
    private final Shader withParticles;

    TranslucentPass(PassSetup setup, ParticlePass particles) {
        this.particles = particles;
        outlook = setup.shader("outlook");
        plain = setup.shader("translucent");
        withParticles = setup.occasionalShader("translucent_particles");
        setup.image("COMPOSITE", Format.RGBA16F);
        setup.buffer("DEEP_LAYERS", (size, _) -> (LAYERS - 1) * Long.BYTES * size.pixels());
        setup.buffer(
                "OUTLOOKS",
                (size, _) ->
                        (long) LAYERS
                                * OUTLOOK_BYTES
                                * squares(size.width())
                                * squares(size.height()));
    }

    @Override
    public void prepare(Frame frame) {
        frame.constants()
                .put("deepLayers", frame.buffer("DEEP_LAYERS"))
                .put("outlooks", frame.buffer("OUTLOOKS"));
    }

    @Override
    public void record(Frame frame) {
        frame.groups(
                outlook,
                Math.ceilDiv(squares(frame.width()), WorkGroup.WIDTH),
                LAYERS * Math.ceilDiv(squares(frame.height()), WorkGroup.HEIGHT));
        frame.pixels(particles.hasParticles() ? withParticles : plain);
    }

    private static int squares(int pixels) {
        return Math.ceilDiv(pixels, STRIDE);
    }
}

package org.ragnavoxel.vulkan.internal.pass;

/** Lays water, glass, particles and light shafts over the opaque faces. */
public final class TranslucentPass implements Pass {
    /** How many translucent faces a pixel shows. */
    public static final int LAYERS = 4;

    private final ParticlePass particles;
    private final Shader plain;
    private final Shader withParticles;

    TranslucentPass(PassSetup setup, ParticlePass particles) {
        this.particles = particles;
        plain = setup.shader("translucent");
        withParticles = setup.occasionalShader("translucent_particles");
        setup.image("COMPOSITE", Format.RGBA16F);
        setup.buffer("DEEP_LAYERS", (size, _) -> (LAYERS - 1) * Long.BYTES * size.pixels());
    }

    @Override
    public void prepare(Frame frame) {
        frame.constants().put("deepLayers", frame.buffer("DEEP_LAYERS"));
    }

    @Override
    public void record(Frame frame) {
        frame.pixels(particles.hasParticles() ? withParticles : plain);
    }
}

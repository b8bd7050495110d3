package org.ragnavoxel.particles;

import java.util.Objects;
import org.ragnavoxel.ecs.data.ComponentRegistry;

/**
 * The component that gives off particles at its entity's {@code Transform}, along its +Y. The
 * transform's scale multiplies their sizes and speeds. Particles live on when the emitter is gone.
 * With no renderer it does nothing. Immutable.
 *
 * @param effect how the particles start, move and look
 * @param perSecond how many it gives off steadily, from 0 to 1,000,000
 * @param burst how many more it has yet to give off at once, up to {@link Particles#MAX}. The next
 *     drawn frame does so and sets this to 0, so that a saved emitter does not burst again.
 */
public record ParticleEmitter(ParticleEffect effect, float perSecond, int burst) {
    /** Checks the values. */
    public ParticleEmitter {
        Objects.requireNonNull(effect, "effect");
        if (!(perSecond >= 0 && perSecond <= 1e6)) {
            throw new IllegalArgumentException(
                    "An emitter gives off from 0 to 1,000,000 particles a second, not "
                            + perSecond);
        }
        if (burst < 0 || burst > Particles.MAX) {
            throw new IllegalArgumentException(
                    "A burst has from 0 to 262,144 particles, not " + burst);
        }
    }

    /** Returns an emitter with a steady rate. */
    public static ParticleEmitter steady(ParticleEffect effect, float perSecond) {
        return new ParticleEmitter(effect, perSecond, 0);
    }

    /** Returns an emitter that gives off some particles at once, and then none. */
    public static ParticleEmitter once(ParticleEffect effect, int count) {
        return new ParticleEmitter(effect, 0, count);
    }

    /** Returns a copy with another steady rate. */
    public ParticleEmitter withRate(float particlesPerSecond) {
        return new ParticleEmitter(effect, particlesPerSecond, burst);
    }

    /** Returns a copy that is yet to give off some particles at once. */
    public ParticleEmitter withBurst(int count) {
        return new ParticleEmitter(effect, perSecond, count);
    }

    /** Makes it known to a registry, as {@code ObjectComponents.register} does. */
    public static void register(ComponentRegistry registry) {
        ParticleEffect.addCodec(registry);
        registry.register("ragna:particle_emitter", ParticleEmitter.class).passive();
    }
}

package org.ragnavoxel.particles;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.World;

/** The resource for bursts of particles that need no entity. For the engine's thread. */
public interface Particles {
    /** The most particles at once. Further ones take the place of those that would end soonest. */
    int MAX = 1 << 18;

    /** Returns a world's particles. Where nothing draws them, as on a server, they are dropped. */
    static Particles of(World world) {
        return world.tryResource(Particles.class).orElseGet(UndrawnParticles::new);
    }

    /**
     * Gives off from 0 to {@link #MAX} particles at a point in world metres, along a direction of
     * any length but zero.
     */
    void burst(ParticleEffect effect, int count, Vector3dc position, Vector3dc direction);

    /** Gives off particles upwards. */
    default void burst(ParticleEffect effect, int count, Vector3dc position) {
        burst(effect, count, position, new Vector3d(0, 1, 0));
    }

    /** Returns how many places of the {@link #MAX} are taken, by living and lately ended ones. */
    int count();
}

package org.ragnavoxel.render.internal;

import org.joml.Quaterniondc;
import org.joml.Vector3dc;
import org.ragnavoxel.particles.ParticleEffect;

/** Takes new particles, which from then on are the renderer's. Main thread only; no call waits. */
public interface ParticleSink {
    /**
     * Particles that were born evenly over the last seconds, while their emitter moved along a line
     * in world metres. The vectors must not change afterwards.
     *
     * @param rotation turns +Y into their direction
     * @param scale multiplies their sizes and speeds
     * @param seconds 0 for a burst
     */
    record Emission(
            ParticleEffect effect,
            int count,
            Vector3dc from,
            Vector3dc to,
            Quaterniondc rotation,
            float scale,
            double seconds) {}

    /** Lets time pass for all particles. */
    void advance(double seconds);

    void emit(Emission emission);

    /** Returns how many places for particles are taken. */
    int count();
}

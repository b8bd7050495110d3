package org.ragnavoxel.particles;

import org.joml.Vector3dc;

/** The particles of a world that nothing draws. */
final class UndrawnParticles implements Particles {
    @Override
    public void burst(ParticleEffect effect, int count, Vector3dc position, Vector3dc direction) {}

    @Override
    public int count() {
        return 0;
    }
}

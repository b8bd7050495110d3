package org.ragnavoxel.examples.game.tours;

import java.util.List;
import org.joml.Vector3d;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.particles.ParticleEffect;
import org.ragnavoxel.particles.ParticleEmitter;

/** Emitters of each preset ahead of the camera, to measure what particles cost. */
public final class Plumes {
    private static final int EMITTERS = 40;
    private static final List<ParticleEffect> EFFECTS =
            List.of(
                    ParticleEffect.SMOKE,
                    ParticleEffect.SPARKS,
                    ParticleEffect.DUST,
                    ParticleEffect.SPRAY);

    private Plumes() {}

    /** Adds emitters that keep about a number of particles alive, a quarter of each kind. */
    public static void add(Sandbox game, int count) {
        for (int i = 0; i < EMITTERS; i++) {
            ParticleEffect effect = EFFECTS.get(i % EFFECTS.size());
            double bearing = game.camera().yaw() + 0.7 * Math.sin(2.4 * i);
            Vector3d at =
                    new Vector3d(0, 0, -10 - i).rotateY(bearing).add(game.camera().position());
            at.y = Math.max(game.terrain().heightAt(at.x, at.z), 0) + 1;
            double life = (effect.minSeconds() + effect.maxSeconds()) / 2;
            game.world()
                    .create(
                            Transform.at(at),
                            ParticleEmitter.steady(effect, (float) (count / life / EMITTERS)));
        }
    }
}

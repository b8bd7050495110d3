package org.ragnavoxel.liquidview.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.liquid.internal.Fall;
import org.ragnavoxel.liquid.internal.TileState;
import org.ragnavoxel.particles.ParticleEffect;
import org.ragnavoxel.particles.Particles;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;

/** Throws up drops and mist where liquid lands. */
public final class Spray {
    private static final double FURTHEST_METRES = 80;
    private static final int BURSTS_A_FRAME = 48;

    private record Effects(ParticleEffect drops, ParticleEffect mist) {}

    private final Particles particles;
    private final Random random = new Random(1);
    private final Map<Material, Effects> effects = new HashMap<>();

    public Spray(Particles particles) {
        this.particles = particles;
    }

    /** Emits for some seconds. Of many falls only some take their turn in one frame. */
    public void emit(List<TileState> tiles, Palette palette, Vector3dc camera, double seconds) {
        int count = 0;
        for (TileState tile : tiles) {
            count += tile.falls.size();
        }
        double share = Math.min((double) BURSTS_A_FRAME / Math.max(count, 1), 1);
        for (TileState tile : tiles) {
            for (Fall fall : tile.falls) {
                if (fall.flux() > 0 && random.nextDouble() < share) {
                    Effects own =
                            effects.computeIfAbsent(palette.material(tile.id), Spray::effectsOf);
                    emit(fall, own, camera, Math.min(seconds, 0.1));
                }
            }
        }
    }

    private void emit(Fall fall, Effects own, Vector3dc camera, double seconds) {
        Vector3d at = FallMesher.landing(fall).div(Units.VOXELS_PER_METRE).add(0, 0.1, 0);
        if (at.distance(camera) < FURTHEST_METRES) {
            double strength =
                    Math.sqrt(fall.flux() * Math.min(fall.top() - fall.bottom() + 16, 256))
                            * seconds;
            burst(own.drops, 2 * strength, at);
            burst(own.mist, 0.025 * strength, at);
        }
    }

    private void burst(ParticleEffect effect, double count, Vector3dc at) {
        int whole = (int) (count + random.nextDouble());
        if (whole > 0) {
            particles.burst(effect, whole, at);
        }
    }

    /** Air in a liquid whitens it, unless that glows. */
    private static Effects effectsOf(Material liquid) {
        ParticleEffect drops =
                ParticleEffect.SPRAY.toBuilder()
                        .lifeSeconds(0.5, 0.9)
                        .speed(1.2, 4)
                        .spreadRadians(0.9)
                        .radiusMetres(0.15)
                        .build();
        if (liquid.emission() > 0) {
            drops = drops.toBuilder().colour(liquid.colour()).emission(liquid.emission()).build();
        }
        ParticleEffect mist =
                ParticleEffect.builder()
                        .colour(0xE4F0F6)
                        .opacity(0.12)
                        .sizeMetres(0.4, 1.3)
                        .lifeSeconds(0.7, 1.3)
                        .speed(0.5, 1.6)
                        .spreadRadians(1.1)
                        .radiusMetres(0.2)
                        .drag(1.5)
                        .build();
        return new Effects(drops, mist);
    }
}

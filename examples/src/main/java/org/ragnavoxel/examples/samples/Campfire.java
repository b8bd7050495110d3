package org.ragnavoxel.examples.samples;

import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.particles.ParticleEffect;
import org.ragnavoxel.particles.ParticleEmitter;
import org.ragnavoxel.particles.Particles;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

/** Particles: a fire with smoke and sparks, and a fountain. A click throws up dust. */
public class Campfire extends Application {
    private static final ParticleEffect DRIFTING_SMOKE =
            ParticleEffect.SMOKE.toBuilder().wind(-0.8, 0, -0.3).build();

    @Override
    protected void onStart() {
        var scene = new VoxelScene(Palette.of(Material.of("earth", 0x6A6040)), 1, 1, 1);
        scene.fillBox(new Vector3i(), new Vector3i(1024, 64, 1024), 1);
        show(scene);

        Transform hearth = Transform.at(7, 1.2, 8);
        world().create(hearth, ParticleEmitter.steady(ParticleEffect.FIRE, 90));
        world().create(hearth, ParticleEmitter.steady(ParticleEffect.SPARKS, 30).withBurst(200));
        world().create(
                        Transform.at(7, 1.7, 8),
                        ParticleEmitter.steady(DRIFTING_SMOKE, 15),
                        new PointLight(0xFF9040, 0.5f, 8));
        world().create(
                        Transform.at(10, 1.1, 8),
                        ParticleEmitter.steady(ParticleEffect.SPRAY, 2000));

        renderer().setTimeOfDay(17);
        camera().setPosition(8, 2.6, 13).lookAt(8, 2.4, 8);
        useFlyCamera();
        awaitSettled();
    }

    @Override
    protected void onUpdate(float seconds) {
        if (input().pressed(MouseButton.LEFT)) {
            Vector3d ahead = camera().position().fma(6, camera().forward(), new Vector3d());
            Particles.of(world()).burst(ParticleEffect.DUST, 150, ahead);
        }
    }

    public static void main(String[] args) {
        new Campfire().run();
    }
}

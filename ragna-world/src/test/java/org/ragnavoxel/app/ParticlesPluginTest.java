package org.ragnavoxel.app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.data.EntityFormat;
import org.ragnavoxel.ecs.data.EntityIds;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.particles.ParticleEffect;
import org.ragnavoxel.particles.ParticleEmitter;
import org.ragnavoxel.particles.Particles;
import org.ragnavoxel.render.internal.ParticleSink.Emission;

class ParticlesPluginTest {
    @AutoClose
    private final RecordingApplication app =
            new RecordingApplication(ApplicationSettings.builder().size(64, 36).build(), Map.of());

    @BeforeEach
    void start() {
        app.start();
    }

    @Test
    void aRateHoldsAtAnyFrameLengthAndABurstComesOnce() {
        Entity entity =
                emitterAt(0, ParticleEmitter.steady(ParticleEffect.SMOKE, 7).withBurst(1000));
        for (int frame = 0; frame < 100; frame++) {
            app.frame(0.003);
            app.step(0.017);
        }
        app.frame(0);
        assertEquals(1014, Particles.of(app.world()).count());
        assertEquals(0, app.world().get(entity, ParticleEmitter.class).burst());
    }

    @Test
    void aMovingEmitterLeavesAnUnbrokenTrailUnlessItJumps() {
        Entity entity = emitterAt(0, ParticleEmitter.steady(ParticleEffect.SPARKS, 1000));
        for (double x : new double[] {0, 1, 200}) {
            app.world().set(entity, Transform.at(x, 0, 0));
            app.frame(0.01);
        }
        List<Emission> sent = app.backend.emissions;
        assertEquals(List.of(0.0, 0.0, 200.0), sent.stream().map(e -> e.from().x()).toList());
        assertEquals(List.of(0.0, 1.0, 200.0), sent.stream().map(e -> e.to().x()).toList());
    }

    @Test
    void anEmitterBeyondItsDrawDistanceGivesOffNothing() {
        emitterAt(600, ParticleEmitter.steady(ParticleEffect.SMOKE, 1000).withBurst(5));
        app.frame(0.1);
        assertEquals(List.of(), app.backend.emissions);
    }

    @Test
    void aBurstTakesAnyDirectionAndRefusesBadValues() {
        Particles particles = Particles.of(app.world());
        var zero = new Vector3d();
        particles.burst(ParticleEffect.DUST, 3, zero, new Vector3d(0, -5, 0));
        Vector3d way = app.backend.emissions.getFirst().rotation().transform(new Vector3d(0, 1, 0));
        assertTrue(way.distance(0, -1, 0) < 1e-6, way.toString());

        List<Runnable> refused =
                List.of(
                        () -> particles.burst(ParticleEffect.DUST, 3, zero, zero),
                        () -> particles.burst(ParticleEffect.DUST, -1, zero),
                        () -> particles.burst(ParticleEffect.DUST, 1, new Vector3d(Double.NaN)),
                        () -> ParticleEmitter.steady(ParticleEffect.DUST, Float.NaN),
                        () -> ParticleEffect.builder().lifeSeconds(2, 1),
                        () -> ParticleEffect.builder().colour(0xFF000000));
        refused.forEach(call -> assertThrows(IllegalArgumentException.class, call::run));
    }

    @Test
    void aServerKeepsAnEmitterAsDataAndDropsBursts() {
        ParticleEffect windy = ParticleEffect.SPARKS.toBuilder().wind(1, 2, 3).build();
        ParticleEmitter emitter = ParticleEmitter.steady(windy, 5).withBurst(9);
        byte[] bytes =
                EntityFormat.encode(
                        new EntityIds(app.world()).export(List.of(emitterAt(0, emitter))));
        try (var server = new Engine(EngineSettings.defaults())) {
            server.start();
            Entity copy = new EntityIds(server.world()).load(EntityFormat.decode(bytes)).getFirst();
            Particles.of(server.world()).burst(windy, 100, new Vector3d());
            server.step(0.1);
            assertEquals(emitter, server.world().get(copy, ParticleEmitter.class));
            assertEquals(0, Particles.of(server.world()).count());
        }
    }

    private Entity emitterAt(double x, ParticleEmitter emitter) {
        return app.world().create(Transform.at(x, 0, 0), emitter);
    }
}

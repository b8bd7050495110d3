package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.scene.VoxelScene;

/** Frames that are shorter than a step, and share its work out among them. */
class RealTimeTest {
    private record Landing(List<Double> impactSpeeds, Transform end) {}

    @Test
    @Timeout(60)
    void aCrateLandsAsItDoesStepByStep() {
        Landing expected = land(false);
        assertEquals(Math.sqrt(2 * 9.81 * 0.75), expected.impactSpeeds.getFirst(), 0.2);
        assertEquals(expected, land(true));
    }

    /** A frame with a heavy step may leave damage to the next, but not to a later one. */
    @ParameterizedTest
    @ValueSource(doubles = {0.4, 0.58, 0.7})
    @Timeout(120)
    void aBlastGoesOffByTheNextFrameHoweverHeavyTheStepsAre(double stepsAFrame) {
        try (Engine engine = onRock()) {
            Physics physics = engine.resource(Physics.class);
            for (int i = 0; i < 600; i++) {
                engine.world()
                        .create(
                                Transform.at(i % 25, 100, Math.floorDiv(i, 25)),
                                RigidBody.of(Collider.sphere(0.2)));
            }
            RigidBody ball = RigidBody.of(Collider.sphere(0.2));
            engine.world().create(Transform.at(8, 200, 8), ball);
            engine.frame(Lab.STEP);
            for (int blast = 0; blast < 12; blast++) {
                physics.awaitSettled();
                ball.setVelocity(new Vector3d());
                physics.blast(ball.centreOfMass().sub(0.5, 0, 0), 0.5);
                frameWhenReady(engine, stepsAFrame);
                frameWhenReady(engine, stepsAFrame);
                assertTrue(ball.velocity().x > 0, "Blast " + blast);
            }
        }
    }

    private static Engine onRock() {
        var settings = EngineSettings.builder().plugins(all -> all.with(new PhysicsPlugin()));
        var engine = new Engine(settings.build());
        engine.start();
        engine.terrain()
                .set(new VoxelScene(Lab.PALETTE, 1, 1, 1))
                .fillBox(new Vector3i(), new Vector3i(1024, 64, 1024), Lab.ROCK);
        return engine;
    }

    private static void frameWhenReady(Engine engine, double steps) {
        while (engine.resource(Physics.class).isStepBusy()) {
            LockSupport.parkNanos(100_000);
        }
        engine.frameInRealTime(steps * Lab.STEP);
    }

    private static Landing land(boolean realTime) {
        try (Engine engine = onRock()) {
            Physics physics = engine.resource(Physics.class);
            List<Double> speeds = new ArrayList<>();
            var _ = physics.onContact(contact -> speeds.add(contact.speed()));
            Entity crate =
                    engine.world()
                            .create(
                                    Transform.at(6, 2, 6),
                                    RigidBody.of(Collider.box(0.5, 0.5, 0.5)));
            engine.frame(Lab.STEP);
            physics.awaitSettled();
            while (engine.time().steps() < 60) {
                if (realTime) {
                    frameWhenReady(engine, 1.0 / 3);
                } else {
                    engine.frame(Lab.STEP);
                }
            }
            return new Landing(speeds, engine.world().get(crate, Transform.class));
        }
    }
}

package org.ragnavoxel.physics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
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

    private static Landing land(boolean realTime) {
        var settings = EngineSettings.builder().plugins(all -> all.with(new PhysicsPlugin()));
        try (var engine = new Engine(settings.build())) {
            engine.start();
            engine.terrain()
                    .set(new VoxelScene(Lab.PALETTE, 1, 1, 1))
                    .fillBox(new Vector3i(), new Vector3i(1024, 64, 1024), Lab.ROCK);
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
                    while (physics.isStepBusy()) {
                        LockSupport.parkNanos(100_000);
                    }
                    engine.frameInRealTime(Lab.STEP / 3);
                } else {
                    engine.frame(Lab.STEP);
                }
            }
            return new Landing(speeds, engine.world().get(crate, Transform.class));
        }
    }
}

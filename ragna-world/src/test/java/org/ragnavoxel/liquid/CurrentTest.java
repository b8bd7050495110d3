package org.ragnavoxel.liquid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.liquid.Pool.AIR;

import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.PhysicsPlugin;
import org.ragnavoxel.physics.RigidBody;

/** What moving liquid does to bodies and swimmers. */
class CurrentTest {
    @Test
    void aRaftAndASwimmerDriftTowardsABreachAndTheRaftSinksWithTheLevel() {
        try (var pool = Pool.scene(new LiquidPlugin(), new PhysicsPlugin())) {
            pool.tank(64, 64, 64, 576, 300, 256, 192);
            pool.tank(577, 64, 64, 1089, 300, 256, 0);
            World world = pool.engine.world();
            Entity raft =
                    world.create(
                            Transform.at(6, 4, 1.7),
                            RigidBody.builder(Collider.box(0.6, 0.3, 0.6)).massKg(54).build());
            Entity swimmer = world.create(Transform.at(6, 2.6, 3.2), CharacterController.person());
            pool.settle();
            pool.run(120);
            assertEquals(4, world.get(raft, Transform.class).y(), 0.05);
            assertEquals(6, world.get(swimmer, Transform.class).x(), 0.01);

            pool.fill(576, 64, 64, 577, 300, 256, AIR);
            pool.run(120);
            assertTrue(
                    world.get(raft, Transform.class).x() > 6.7,
                    world.get(raft, Transform.class).toString());
            assertTrue(
                    world.get(swimmer, Transform.class).x() > 7,
                    world.get(swimmer, Transform.class).toString());
            pool.run(240);
            Transform at = world.get(raft, Transform.class);
            double surface =
                    pool.flow.sample(new Vector3d(at.x(), 1.1, at.z())).orElseThrow().surfaceY();
            assertTrue(surface < 3.5);
            assertEquals(surface, at.y(), 0.2);
        }
    }
}

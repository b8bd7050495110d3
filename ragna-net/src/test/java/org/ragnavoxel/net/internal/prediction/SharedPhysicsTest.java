package org.ragnavoxel.net.internal.prediction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.testing.Playground.avatar;
import static org.ragnavoxel.net.testing.Playground.legs;
import static org.ragnavoxel.net.testing.Playground.place;

import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.LocalPlayer;
import org.ragnavoxel.net.NetworkConditions;
import org.ragnavoxel.net.PredictionStats;
import org.ragnavoxel.net.testing.Mutations;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.net.testing.Playground;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.CollisionLayer;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.PhysicsConfig;
import org.ragnavoxel.physics.RigidBody;

class SharedPhysicsTest {
    @Test
    void aClientPredictsWithTheServersGravityAndLayersAndGetsItsOwnBack() {
        try (NetRig rig =
                Playground.withAvatars()
                        .conditions(NetworkConditions.PERFECT.withDelaySeconds(0.075))
                        .start()) {
            Physics server = rig.server().resource(Physics.class);
            var ghosts = new CollisionLayer(31);
            server.configure(
                    server.config()
                            .withGravity(3.7)
                            .withFoliageDensity(40)
                            .withCollision(ghosts, CollisionLayer.CHARACTER, false));
            rig.server()
                    .world()
                    .create(
                            Transform.at(6, 3, 10),
                            RigidBody.builder(Collider.box(4, 2, 0.5)).kinematic(true).build(),
                            ghosts);
            Engine client = CharacterPredictionTest.settled(rig);
            Physics own = client.resource(Physics.class);
            assertEquals(server.config(), own.config());

            server.configure(server.config().withGravity(20).withFoliageDensity(60));
            own.configure(own.config().withGravity(1).withMaxDebris(7));
            rig.run(1);
            PredictionStats before = client.resource(LocalPlayer.class).predictionStats();
            legs(client).move(new Vector3d(0, 0, 2)).jump(1);
            rig.run(2);
            assertEquals(before, client.resource(LocalPlayer.class).predictionStats());
            assertTrue(place(client, avatar(client)).z > 11);
            assertEquals(server.config().withMaxDebris(7), own.config());

            NetRig.session(client).disconnect();
            assertEquals(PhysicsConfig.defaults().withMaxDebris(7), own.config());
        }
    }

    @Test
    void changedSettingsAreRefusedOrHarmless() {
        PhysicsConfig defaults = PhysicsConfig.defaults();
        assertTrue(
                Mutations.check(
                                List.of(SharedPhysics.write(defaults).toArray()),
                                500,
                                in -> SharedPhysics.read(in, defaults))
                        > 100);
    }
}

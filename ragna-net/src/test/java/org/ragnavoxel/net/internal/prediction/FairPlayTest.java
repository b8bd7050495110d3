package org.ragnavoxel.net.internal.prediction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ragnavoxel.net.testing.Playground.avatar;
import static org.ragnavoxel.net.testing.Playground.avatarOnServer;
import static org.ragnavoxel.net.testing.Playground.place;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.net.Avatars;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.NetPlayer;
import org.ragnavoxel.net.PlayerView;
import org.ragnavoxel.net.testing.NetRig;
import org.ragnavoxel.net.testing.Playground;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Blast;
import org.ragnavoxel.physics.CharacterController;
import org.ragnavoxel.physics.CharacterState;
import org.ragnavoxel.physics.Physics;

/** What a changed client could try, and must not gain by. */
class FairPlayTest {
    @Test
    void anAvatarCannotHideUpsideDownInTheGroundUnlessTheGameLetsIt() {
        try (NetRig rig = Playground.withAvatars().start()) {
            Engine client = rig.join();
            World world = rig.server().world();
            Transform at = client.world().get(avatar(client), Transform.class);
            for (double pitch : new double[] {Math.PI, 2.5}) {
                client.world()
                        .set(
                                avatar(client),
                                at.withRotation(new Quaterniond().rotationY(1).rotateX(pitch)));
                rig.run(0.5);
                assertEquals(1, turned(world, avatarOnServer(rig, client), 0, 1, 0).y, 1e-6);
            }
            assertEquals(Math.sin(1), turned(world, avatarOnServer(rig, client), 0, 0, 1).x, 0.01);

            rig.server().resource(Avatars.class).filterInput((_, asked, _) -> asked);
            rig.run(0.2);
            assertEquals(
                    Math.cos(2.5), turned(world, avatarOnServer(rig, client), 0, 1, 0).y, 0.01);
        }
    }

    @Test
    void aServerThatDropsStepsDoesNotSlowItsPlayers() {
        try (NetRig rig = Playground.withAvatars().start()) {
            Engine client = CharacterPredictionTest.settled(rig);
            Vector3d start = place(client, avatar(client));
            Playground.legs(client).move(new Vector3d(0, 0, 1));
            for (int round = 0; round < 30; round++) {
                for (int frame = 0; frame < 12; frame++) {
                    rig.network().advance(NetRig.TICK_SECONDS / 2);
                    client.frame(NetRig.TICK_SECONDS / 2);
                    client.awaitSettled();
                }
                rig.server().frame(6 * NetRig.TICK_SECONDS);
                rig.server().awaitSettled();
            }
            assertEquals(30, rig.server().time().droppedSteps());
            Playground.legs(client).move(new Vector3d());
            rig.run(2);
            assertEquals(6, place(rig.server(), avatarOnServer(rig, client)).distance(start), 0.1);
        }
    }

    @Test
    void aFilterThatThrowsEndsOneConnection() {
        try (NetRig rig = Playground.withAvatars().start()) {
            Engine client = rig.join();
            Engine other = rig.join();
            NetPlayer unlucky = rig.peer(client);
            rig.server()
                    .resource(Avatars.class)
                    .filterInput(
                            (player, _, allowed) -> {
                                if (player.equals(unlucky)) {
                                    throw new IllegalStateException("secret");
                                }
                                return allowed;
                            });
            assertEquals(
                    new Disconnect(
                            Disconnect.Reason.FAILED, "The game has failed to handle a player"),
                    rig.awaitDisconnect(client));
            assertTrue(rig.peer(other).isConnected());
        }
    }

    @Test
    void aPlayerCanJumpOnABlastButCannotFlyOnThem() {
        try (NetRig rig = Playground.withAvatars().start()) {
            Engine client = CharacterPredictionTest.settled(rig);
            Entity real = avatarOnServer(rig, client);
            CharacterController character =
                    rig.server().world().get(real, CharacterController.class);
            double highest = 0;
            double fastest = 0;
            for (int tick = 0; tick < 120; tick++) {
                Vector3d feet = place(rig.server(), real);
                if (tick % 2 == 0) {
                    Vector3d soon = character.velocity().mul(2 * NetRig.TICK_SECONDS).add(feet);
                    client.resource(Physics.class)
                            .blast(Blast.at(soon.add(0, 0.3, 0), 0.1).withSpeed(15));
                }
                rig.step();
                highest = Math.max(highest, feet.y - 2);
                fastest = Math.max(fastest, character.velocity().length());
            }
            assertTrue(
                    highest > 8 && highest < 18 && fastest < 17,
                    highest + " m, " + fastest + " m/s");
        }
    }

    @Test
    void aFastPlayersShotMayStartAlongTheirWayButNotBesideIt() {
        try (NetRig rig = Playground.withAvatars().start()) {
            Engine client = CharacterPredictionTest.settled(rig);
            Entity real = avatarOnServer(rig, client);
            CharacterController character =
                    rig.server().world().get(real, CharacterController.class);
            character.setState(
                    CharacterState.watched(new Vector3d(6, 5, 8), new Vector3d(0, 0, 30), 0));
            rig.step();
            PlayerView view =
                    rig.server().resource(Avatars.class).asSeenBy(rig.peer(client), Double.NaN);
            var down = new Vector3d(0, -1, 0);
            assertTrue(
                    view.raycast(place(rig.server(), real).add(0, 1.6, 6), down, 50).isPresent());
            assertTrue(view.raycast(place(rig.server(), real).add(6, 1.6, 0), down, 50).isEmpty());
        }
    }

    private static Vector3d turned(World world, Entity entity, double x, double y, double z) {
        return world.get(entity, Transform.class).rotation().transform(new Vector3d(x, y, z));
    }
}

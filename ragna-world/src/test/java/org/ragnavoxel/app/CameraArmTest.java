package org.ragnavoxel.app;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Physics;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.render.Camera;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;

/** The third-person camera over a floor 1 m high. */
class CameraArmTest {
    private static final double FRAME = 1 / 60.0;
    private static final ThirdPersonCamera ORBIT = ThirdPersonCamera.orbiting(4, 1.6);

    private final World world = new World();
    private final Physics physics = new Physics(world);
    private final VoxelScene scene = new VoxelScene(Palette.of(Material.of("rock", 0)), 1, 1, 1);
    private final Camera camera = new Camera();
    private final Transform at = Transform.at(8, 1, 8);
    private final Entity target = world.create(at, RigidBody.of(Collider.box(1.5, 4, 1.5)));
    private final CameraArm arm = new CameraArm(world, physics, target);

    CameraArmTest() {
        scene.fillBox(new Vector3i(), new Vector3i(1024, 64, 1024), 1);
        physics.attach(scene);
    }

    @AfterEach
    void close() {
        try (world;
                scene) {
            physics.close();
        }
    }

    @Test
    void itGivesWayToALargeBodyAtOnceAndComesBackGently() {
        world.create(Transform.at(8, 2.6, 9.5), RigidBody.of(Collider.sphere(0.2)));
        arm.place(camera, ORBIT, at, false, FRAME);
        assertEquals(0, camera.position().distance(8, 2.6, 12), 1e-6);

        Entity lorry = world.create(Transform.at(8, 2.5, 11), RigidBody.of(Collider.box(3, 3, 2)));
        arm.place(camera, ORBIT, at, false, FRAME);
        assertEquals(9.8, camera.position().z(), 0.01);

        world.destroy(lorry);
        arm.place(camera, ORBIT, at, false, FRAME);
        assertEquals(9.9, camera.position().z(), 0.05);
        arm.place(camera, ORBIT, at, false, 3);
        assertEquals(12, camera.position().z(), 0.01);
    }

    @Test
    void itLooksPastWhatItsEntitySitsInOrCarries() {
        Entity lorry = world.create(at, RigidBody.of(Collider.box(3, 5, 6)));
        Entity seat = world.create(at);
        world.setParent(seat, lorry);
        world.setParent(target, seat);
        Entity shield =
                world.create(
                        Transform.at(8, 2.6, 9),
                        RigidBody.builder(Collider.box(1, 1, 0.1)).kinematic(true).build());
        world.setParent(shield, target);
        arm.place(camera, ORBIT.withClearance(0.01), at, false, FRAME);
        assertEquals(12, camera.position().z(), 1e-6);
    }

    @Test
    void itStaysInALowRoomWithThinWallsWhereverItLooks() {
        scene.fillBox(new Vector3i(383, 64, 383), new Vector3i(641, 145, 641), 1);
        scene.fillBox(new Vector3i(384, 64, 384), new Vector3i(640, 144, 640), Palette.AIR);
        var random = new Random(1);
        for (int frame = 0; frame < 300; frame++) {
            Transform place =
                    Transform.at(random.nextDouble(6.1, 9.9), 1, random.nextDouble(6.1, 9.9));
            camera.setRotation(random.nextDouble(-3, 3), random.nextDouble(-1.5, 1.5));
            arm.place(camera, ORBIT.withShoulder(frame % 2 * 0.5), place, true, 1);
            var eye = new Vector3d(camera.position());
            assertTrue(
                    Math.max(Math.abs(eye.x - 8), Math.abs(eye.z - 8)) < 2
                            && eye.y > 1
                            && eye.y < 2.25,
                    eye::toString);
            assertFalse(
                    scene.overlaps(
                            eye.sub(0.04, 0.04, 0.04, new Vector3d()), eye.add(0.04, 0.04, 0.04)));
        }
    }

    @Test
    void aChasingOneSwingsBehindOnlyOnceItIsLeftAlone() {
        var chasing = ThirdPersonCamera.chasing(4, 1);
        arm.place(camera, chasing, at.withYaw(3), false, FRAME);
        assertEquals(3, camera.yaw(), 1e-6);
        camera.setRotation(1, 0);
        arm.place(camera, chasing, at.withYaw(3), true, FRAME);
        arm.place(camera, chasing, at.withYaw(3), false, 1);
        assertEquals(1, camera.yaw(), 1e-6);
        arm.place(camera, chasing, at.withYaw(3), false, 3);
        assertEquals(3, camera.yaw(), 0.01);
    }
}

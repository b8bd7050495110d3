package org.ragnavoxel.examples.samples;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.Joints;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/**
 * A door that closes itself. Hold the left button to pull it, and blast its wall with the right.
 */
public class Door extends Application {
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("turf", 0x5A8A32),
                    Material.of("stone", 0x9A968C),
                    Material.builder("wood").colour(0xB0682C).density(500).build());

    private Entity hand = Entity.NONE;
    private Entity grab = Entity.NONE;

    @Override
    protected void onStart() {
        var scene = new VoxelScene(PALETTE, 1, 1, 1);
        scene.fillBox(new Vector3i(), new Vector3i(1024, 128, 1024), PALETTE.idOf("turf"));
        scene.stamp(box(8, 3.25, 8, new Vector3d(5, 2.5, 0.25), PALETTE.idOf("stone")));
        scene.stamp(box(8, 3, 8, new Vector3d(1.125, 2, 0.25), Palette.AIR));
        camera().setPosition(9.5, 3.7, 12).lookAt(8, 3, 8);
        useFlyCamera();
        show(scene);

        var size = new Vector3d(1, 1.875, 0.0625);
        var leaf =
                ObjectModel.of(PALETTE, PrimitiveSet.of(box(0, 0, 0, size, PALETTE.idOf("wood"))));
        RigidBody body = RigidBody.of(Collider.of(leaf));
        Entity door = world().create(Transform.at(8, 3, 8), VoxelObject.of(leaf), body);
        // The hinge holds on to the wall's voxels, and goes wherever they go.
        world().create(
                        Joint.toTerrain(world(), door)
                                .hinge(new Vector3d(7.5, 3, 8), new Vector3d(0, 1, 0))
                                .withLimits(-1.6, 1.6)
                                .withSpring(10, 12)
                                .withBreakForce(30_000));
        Joints.of(physics()).onBreak(broken -> IO.println("A joint has broken: " + broken.why()));
        body.applyImpulse(new Vector3d(0, 0, 45));
        hand = world().create(Transform.at(camera().position()));
    }

    @Override
    protected void onUpdate(float seconds) {
        world().set(hand, Transform.at(camera().position()).withForward(camera().forward()));
        var hit = physics().raycast(camera().position(), camera().forward(), 6).orElse(null);
        if (hit != null && input().pressed(MouseButton.RIGHT)) {
            physics().blast(hit.point(), 0.5);
        }
        if (hit != null && hit.entity().isPresent() && input().pressed(MouseButton.LEFT)) {
            grab =
                    world().create(
                                    Joint.between(world(), hit.entity().get(), hand)
                                            .grab(hit.point(), 600));
        } else if (!input().held(MouseButton.LEFT) && world().alive(grab)) {
            world().destroy(grab);
        }
    }

    private static Primitive box(double x, double y, double z, Vector3dc size, int id) {
        return Primitive.box(new Vector3d(x, y, z), size, id);
    }

    public static void main(String[] args) {
        new Door().run();
    }
}

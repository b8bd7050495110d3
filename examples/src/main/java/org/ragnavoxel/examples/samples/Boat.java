package org.ragnavoxel.examples.samples;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3i;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.app.ThirdPersonCamera;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Flooding;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** A hollow steel boat with a crate aboard: W and S drive, A and D steer, and Space floods it. */
public class Boat extends Application {
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("sand", 0xC8B080),
                    Material.builder("water")
                            .colour(0x2E7F8C)
                            .roughness(0.05f)
                            .density(1000)
                            .kind(Material.Kind.LIQUID)
                            .build(),
                    Material.builder("steel").colour(0xC8402A).density(7800).build(),
                    Material.builder("wood").colour(0xB07C40).density(300).build());

    private Entity boat = Entity.NONE;

    @Override
    protected void onStart() {
        var scene = new VoxelScene(PALETTE, 3, 1, 3);
        scene.fillBox(new Vector3i(), new Vector3i(3072, 272, 3072), PALETTE.idOf("sand"));
        scene.fillBox(new Vector3i(128, 256, 128), new Vector3i(2944, 272, 2944), Palette.AIR);
        scene.fillBox(
                new Vector3i(128, 64, 128), new Vector3i(2944, 256, 2944), PALETTE.idOf("water"));
        show(scene);
        input().setMouseCaptured(true);

        // The lower half of a shell, with a deck.
        VoxelObject hull =
                model(
                        Primitive.ellipsoid(new Vector3d(), new Vector3d(1.3, 0.9, 3), 3),
                        Primitive.ellipsoid(
                                new Vector3d(), new Vector3d(1.28, 0.88, 2.97), Palette.AIR),
                        Primitive.ellipsoid(
                                new Vector3d(0, -0.2, 0), new Vector3d(1.24, 0.02, 2.88), 4),
                        Primitive.box(new Vector3d(0, 0.5, 0), new Vector3d(3, 1, 7), Palette.AIR));
        boat = drop(hull, 24, 4.4, 28);
        world().add(boat, ThirdPersonCamera.chasing(7, 1).withShoulder(1));
        VoxelObject crate = model(Primitive.box(new Vector3d(), new Vector3d(0.6, 0.4, 0.6), 4));
        drop(crate, 24, 4.5, 28);
        drop(crate, 26.5, 5, 26);
    }

    @Override
    protected void onFixedStep(float seconds) {
        // A propeller at the stern, which the rudder swings.
        Transform at = world().get(boat, Transform.class);
        var thrust =
                new Vector3d(0, 0, -3000 * axis(Key.W, Key.S)).rotateY(0.3 * axis(Key.D, Key.A));
        Vector3d stern = at.transformPoint(0, -0.6, 2);
        if (thrust.length() > 0) {
            world().get(boat, RigidBody.class).applyForce(at.rotation().transform(thrust), stern);
        }
        if (input().pressed(Key.SPACE)) {
            world().add(boat, new Flooding(List.of(1.0)));
        }
    }

    private Entity drop(VoxelObject object, double x, double y, double z) {
        return world().create(
                        Transform.at(x, y, z), object, RigidBody.of(Collider.of(object.model())));
    }

    private int axis(Key plus, Key minus) {
        return (input().held(plus) ? 1 : 0) - (input().held(minus) ? 1 : 0);
    }

    private static VoxelObject model(Primitive... parts) {
        return VoxelObject.of(ObjectModel.of(PALETTE, PrimitiveSet.of(parts)));
    }

    public static void main(String[] args) {
        new Boat().run();
    }
}

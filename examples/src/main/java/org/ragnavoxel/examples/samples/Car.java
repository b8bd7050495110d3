package org.ragnavoxel.examples.samples;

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
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.physics.Vehicle;
import org.ragnavoxel.physics.VehicleControls;
import org.ragnavoxel.physics.WheelMount;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** A car among mounds: W and S drive, A and D steer, and Space is the handbrake. */
public class Car extends Application {
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("turf", 0x5A8A32),
                    Material.builder("paint")
                            .colour(0xD04A20)
                            .colourVariation(0)
                            .roughness(0.3f)
                            .build(),
                    Material.of("rubber", 0x202226),
                    Material.of("hub", 0xC8CCD0));

    private Entity car = Entity.NONE;

    @Override
    protected void onStart() {
        var scene = new VoxelScene(PALETTE, 4, 1, 4);
        scene.fillBox(new Vector3i(), new Vector3i(4096, 128, 4096), 1);
        for (int mound = 0; mound < 3; mound++) {
            var middle = new Vector3d(22 + 11 * mound, 1.5, 34 - 8 * (mound % 2));
            scene.stamp(Primitive.ellipsoid(middle, new Vector3d(5, 1.3, 6), 1));
        }
        show(scene);
        input().setMouseCaptured(true);

        VoxelObject body =
                model(
                        box(0, 0, 1.5, 0.5, 3.6, 2),
                        box(0.45, 0.3, 1.3, 0.4, 1.6, 3),
                        box(0.68, 0.3, 1.34, 0.06, 1.7, 2));
        car =
                world().create(
                                Transform.at(32, 2.8, 44),
                                body,
                                RigidBody.builder(Collider.of(body.model())).massKg(1200).build(),
                                Vehicle.car(2.5, 1.8, -0.3, 0.4),
                                ThirdPersonCamera.chasing(6, 1.2));

        VoxelObject wheel =
                model(
                        Primitive.ellipsoid(new Vector3d(), new Vector3d(0.17, 0.4, 0.4), 3),
                        box(0, 0, 0.36, 0.08, 0.4, 4));
        for (int index = 0; index < 4; index++) {
            world().setParent(world().create(wheel, new WheelMount(index)), car);
        }
    }

    @Override
    protected void onFixedStep(float seconds) {
        var controls = VehicleControls.of(axis(Key.W, Key.S), axis(Key.D, Key.A));
        world().add(car, controls.withHandbrake(input().held(Key.SPACE)));
    }

    private int axis(Key plus, Key minus) {
        return (input().held(plus) ? 1 : 0) - (input().held(minus) ? 1 : 0);
    }

    private static Primitive box(
            double y, double z, double width, double height, double length, int id) {
        return Primitive.box(new Vector3d(0, y, z), new Vector3d(width, height, length), id);
    }

    private static VoxelObject model(Primitive... parts) {
        return VoxelObject.of(ObjectModel.of(PALETTE, PrimitiveSet.of(parts)));
    }

    public static void main(String[] args) {
        new Car().run();
    }
}

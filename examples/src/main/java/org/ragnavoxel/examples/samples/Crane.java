package org.ragnavoxel.examples.samples;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.input.Key;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.Joint;
import org.ragnavoxel.physics.JointMotor;
import org.ragnavoxel.physics.PhysicsOutlines;
import org.ragnavoxel.physics.PhysicsOutlines.Subject;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** A crane of three motors: A and D slew, W and S run the trolley, and Space and C hoist. */
public class Crane extends Application {
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("turf", 0x5A8A32),
                    Material.builder("girder").colour(0xE0A020).density(400).build(),
                    Material.builder("iron").colour(0x50565E).density(2000).build(),
                    Material.builder("wood").colour(0xB07C40).density(300).build());

    private Entity slew = Entity.NONE;
    private Entity travel = Entity.NONE;
    private Entity hoist = Entity.NONE;

    @Override
    protected void onStart() {
        var scene = new VoxelScene(PALETTE, 2, 1, 2);
        scene.fillBox(new Vector3i(), new Vector3i(2048, 128, 2048), PALETTE.idOf("turf"));
        scene.stamp(Primitive.cylinder(at(16, 2), 0.3, 5, PALETTE.idOf("girder")));
        camera().setPosition(20, 5.5, 25).lookAt(17.5, 5, 16);
        show(scene);

        Entity jib = part(at(18, 7.25), new Vector3d(7, 0.375, 0.375), "girder");
        Entity trolley = part(at(20, 6.9), new Vector3d(0.5, 0.25, 0.5), "iron");
        Entity crate = part(at(20, 2.5), new Vector3d(1), "wood");
        var up = new Vector3d(0, 1, 0);
        var out = new Vector3d(1, 0, 0);
        slew = world().create(Joint.toTerrain(world(), jib).hinge(at(16, 7), up));
        travel =
                world().create(
                                Joint.between(world(), trolley, jib)
                                        .slider(at(20, 7), out)
                                        .withLimits(-2.5, 1.2));
        hoist =
                world().create(
                                Joint.between(world(), crate, trolley)
                                        .rope(at(20, 3), at(20, 6.8))
                                        .withLimits(0.5, 4));
        world().add(hoist, JointMotor.toPosition(2, 1, 10_000));
    }

    @Override
    protected void onUpdate(float seconds) {
        world().add(slew, JointMotor.atSpeed(0.3 * axis(Key.A, Key.D), 8000));
        world().add(travel, JointMotor.atSpeed(axis(Key.W, Key.S), 2000));
        if (input().held(Key.C)
                || input().held(Key.SPACE)
                || input().released(Key.C)
                || input().released(Key.SPACE)) {
            world().set(hoist, JointMotor.atSpeed(axis(Key.C, Key.SPACE), 10_000));
        }
        // The debug view stands in for a model of the rope.
        PhysicsOutlines.of(physics())
                .without(Subject.GROUND, Subject.BODIES)
                .draw(at(16, 5), 10, overlay()::worldLine);
    }

    private Entity part(Vector3dc place, Vector3dc size, String material) {
        var box = Primitive.box(new Vector3d(), size, PALETTE.idOf(material));
        var model = ObjectModel.of(PALETTE, PrimitiveSet.of(box));
        return world().create(
                        Transform.at(place),
                        VoxelObject.of(model),
                        RigidBody.of(Collider.of(model)));
    }

    private int axis(Key plus, Key minus) {
        return (input().held(plus) ? 1 : 0) - (input().held(minus) ? 1 : 0);
    }

    private static Vector3d at(double x, double y) {
        return new Vector3d(x, y, 16);
    }

    public static void main(String[] args) {
        new Crane().run();
    }
}

package org.ragnavoxel.examples.samples;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.input.MouseButton;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** Rigid bodies on voxel ground: a left click throws a ball at crates, and a right click blasts. */
public class Bodies extends Application {
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("turf", 0x5A8A32),
                    Material.builder("wood").colour(0xB07C40).density(300).build(),
                    Material.builder("iron").colour(0x50565E).density(7800).build());

    private final VoxelObject ball =
            model(Primitive.sphere(new Vector3d(), 0.2, PALETTE.idOf("iron")));

    @Override
    protected void onStart() {
        var scene = new VoxelScene(PALETTE, 2, 1, 2);
        scene.fillBox(new Vector3i(), new Vector3i(2048, 128, 2048), PALETTE.idOf("turf"));
        camera().setPosition(18, 3.7, 21).lookAt(16, 3, 16);
        useFlyCamera();
        show(scene);

        // A body moves its entity's transform, and the object is drawn there.
        VoxelObject crate =
                model(Primitive.box(new Vector3d(), new Vector3d(0.5), PALETTE.idOf("wood")));
        for (int row = 0; row < 5; row++) {
            for (int i = 0; i < 5 - row; i++) {
                world().create(
                                Transform.at(14.8 + 0.6 * i + 0.3 * row, 2.26 + 0.51 * row, 16),
                                crate,
                                RigidBody.of(Collider.of(crate.model())));
            }
        }
        throwBall(new Vector3d(15, 3, 19), new Vector3d(3, 1, -9));
    }

    @Override
    protected void onUpdate(float seconds) {
        var forward = camera().forward();
        if (input().pressed(MouseButton.LEFT)) {
            throwBall(camera().position(), new Vector3d(forward).mul(15));
        }
        if (input().pressed(MouseButton.RIGHT)) {
            physics()
                    .raycast(camera().position(), forward, 50)
                    .ifPresent(hit -> physics().blast(hit.point(), 1));
        }
    }

    private void throwBall(Vector3dc from, Vector3dc velocity) {
        RigidBody body = RigidBody.builder(Collider.sphere(0.2)).massKg(200).build();
        world().create(Transform.at(from), ball, body.setVelocity(velocity));
    }

    private static VoxelObject model(Primitive shape) {
        return VoxelObject.of(ObjectModel.of(PALETTE, PrimitiveSet.of(shape)));
    }

    public static void main(String[] args) {
        new Bodies().run();
    }
}

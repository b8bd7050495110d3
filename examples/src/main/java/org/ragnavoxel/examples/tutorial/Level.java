package org.ragnavoxel.examples.tutorial;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.destruction.Breakable;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.MaterialPreset;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** What stands on the land when a new game starts. */
final class Level {
    private static final ObjectModel CRATE =
            ObjectModel.of(
                    Palette.of(Land.material("wood", 0xB07C40, MaterialPreset.WOOD)),
                    PrimitiveSet.of(Primitive.box(new Vector3d(), new Vector3d(0.75), 1)));

    private Level() {}

    static void build(Application game) {
        pillar(game, 0, -10);
        pillar(game, -6, -13);
        pillar(game, 7, -15);
        for (int i = 0; i < 3; i++) {
            crate(game, Land.at(2 + i, -8 - 0.5 * i, 0.5));
        }
        Vector3d hollow = Land.at(-3, -6, -2.5);
        game.streamer().stamp(Primitive.sphere(hollow, 0.6, Palette.AIR)).join();
        Crystals.place(game.world(), hollow);
    }

    private static void pillar(Application game, double x, double z) {
        int brick = Land.TERRAIN.palette().idOf("brick");
        game.streamer().stamp(Primitive.cylinder(Land.at(x, z, -1), 0.4, 6, brick)).join();
        Crystals.place(game.world(), Land.at(x, z, 5.4));
    }

    private static void crate(Application game, Vector3dc centre) {
        RigidBody body = RigidBody.of(Collider.of(CRATE));
        game.world().create(Transform.at(centre), VoxelObject.of(CRATE), body, new Breakable());
    }
}

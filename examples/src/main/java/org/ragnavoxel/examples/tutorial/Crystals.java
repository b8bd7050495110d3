package org.ragnavoxel.examples.tutorial;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.Saved;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.physics.Collider;
import org.ragnavoxel.physics.RigidBody;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** The goal: crystals that the player collects by coming close. */
final class Crystals {
    /** Marks an entity as a crystal. */
    record Crystal() {}

    /** How many crystals the player has. */
    record Score(int found) {}

    private static final double PICKUP_METRES = 1.5;
    private static final ObjectModel MODEL =
            ObjectModel.of(
                    Palette.of(Material.builder("crystal").colour(0x30C8FF).emission(2).build()),
                    PrimitiveSet.of(Primitive.box(new Vector3d(), new Vector3d(0.375), 1)));

    private Crystals() {}

    static void place(World world, Vector3dc centre) {
        world.create(
                new Crystal(),
                Saved.ALWAYS_LOADED,
                Transform.at(centre),
                VoxelObject.of(MODEL),
                RigidBody.of(Collider.of(MODEL)),
                new PointLight(0x30C8FF, 1, 4));
    }

    /** Runs in each fixed step. */
    static void collect(World world, Player player) {
        Vector3d waist = player.feet().add(0, 0.9, 0);
        for (Entity crystal : world.query(Crystal.class).entities()) {
            if (world.get(crystal, Transform.class).position().distance(waist) < PICKUP_METRES) {
                world.destroy(crystal);
                int found = world.get(player.entity(), Score.class).found();
                world.set(player.entity(), new Score(found + 1));
            }
        }
    }
}

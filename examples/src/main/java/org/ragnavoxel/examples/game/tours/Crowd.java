package org.ragnavoxel.examples.game.tours;

import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.core.random.Pcg32;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.ObjectModel;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.primitives.Primitive;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;

/** Flapping birds that circle ahead of the camera, to measure what moving objects cost. */
public final class Crowd {
    /** How far a bird flies and turns in a second. */
    record Circling(float metres, float radians) {}

    private static final int FRAMES = 6;
    private static final int BEAK = 1;
    private static final Palette PALETTE =
            Palette.of(
                    Material.of("beak", 0xF0A020),
                    Material.of("white", 0xE8E8E0),
                    Material.of("red", 0xC03828),
                    Material.of("blue", 0x3060C0),
                    Material.of("yellow", 0xE0C030));

    private Crowd() {}

    public static void add(Sandbox game, int count) {
        VoxelObject[] kinds =
                IntStream.range(BEAK + 1, PALETTE.size())
                        .mapToObj(Crowd::bird)
                        .toArray(VoxelObject[]::new);
        var random = new Pcg32(1);
        Vector3dc eye = game.camera().position();
        for (int i = 0; i < count; i++) {
            double bearing = game.camera().yaw() + random.nextDouble(-0.8, 0.8);
            double distance = 5 + 55 * Math.sqrt(random.nextDouble());
            double x = eye.x() - distance * Math.sin(bearing);
            double z = eye.z() - distance * Math.cos(bearing);
            double y =
                    Math.max(game.terrain().heightAt(x, z), 0)
                            + 1
                            + random.nextDouble(distance / 3);
            game.world()
                    .create(
                            Transform.at(x, y, z).withYaw(random.nextDouble(2 * Math.PI)),
                            kinds[i % kinds.length],
                            Animation.loop(15).withSeconds(random.nextFloat()),
                            new Circling(random.nextFloat(1, 3), random.nextFloat(0.8f, 2)));
        }
        game.fixedSystems().add("crowd", Stage.UPDATE, Crowd::fly);
    }

    private static void fly(World world, float seconds) {
        world.query(Transform.class, Circling.class)
                .update(
                        (at, circling) -> {
                            float step = circling.metres() * seconds;
                            float turn = circling.radians() * seconds / 2;
                            float keep = (float) Math.sqrt(1 - turn * turn);
                            return new Transform(
                                    at.x() - step * 2 * at.qy() * at.qw(),
                                    at.y(),
                                    at.z() - step * (1 - 2 * at.qy() * at.qy()),
                                    0,
                                    at.qy() * keep + at.qw() * turn,
                                    0,
                                    at.qw() * keep - at.qy() * turn,
                                    1);
                        });
    }

    private static VoxelObject bird(int feathers) {
        var frames = new PrimitiveSet[FRAMES];
        for (int frame = 0; frame < FRAMES; frame++) {
            double lift = 0.8 * Math.sin(2 * Math.PI * (frame + 0.25) / FRAMES);
            var tip = new Vector3d(Math.cos(lift), Math.sin(lift), 0.2).mul(0.22);
            frames[frame] =
                    PrimitiveSet.of(
                            Primitive.capsule(
                                    new Vector3d(0, 0.02, -0.1),
                                    new Vector3d(0, 0.02, -0.17),
                                    0.015,
                                    BEAK),
                            Primitive.ellipsoid(
                                    new Vector3d(), new Vector3d(0.05, 0.05, 0.13), feathers),
                            Primitive.capsule(new Vector3d(), tip, 0.025, feathers),
                            Primitive.capsule(
                                    new Vector3d(),
                                    new Vector3d(-tip.x, tip.y, tip.z),
                                    0.025,
                                    feathers));
        }
        return VoxelObject.of(ObjectModel.of(PALETTE, frames));
    }
}

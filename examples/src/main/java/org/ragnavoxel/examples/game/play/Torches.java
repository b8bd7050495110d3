package org.ragnavoxel.examples.game.play;

import java.util.stream.DoubleStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.app.Application;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Stage;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.examples.game.art.Props;
import org.ragnavoxel.objects.Animation;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.objects.VoxelObject;
import org.ragnavoxel.streaming.ChunkStreamer;
import org.ragnavoxel.streaming.VoxelSample;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;

/** A torch is one entity: an animated object and a light that flickers. */
final class Torches {
    /** The point in the ground or the wall that holds it, and the way in which it leans. */
    record Torch(double x, double y, double z, double leanX, double leanZ) {}

    private static final int FLAME = 0xFF9850;
    private static final float INTENSITY = 0.8f;
    private static final float RANGE_METRES = 14;

    private final World world;
    private final ChunkStreamer streamer;
    private final VoxelObject look = VoxelObject.of(Props.torch());
    private double clock;

    Torches(Application app) {
        streamer = app.streamer();
        world = app.world();
        app.fixedSystems().add("torches", Stage.UPDATE, (_, seconds) -> burn(seconds));
    }

    Entity place(Aim aim) {
        Vector3dc foot = aim.out(-0.5 / Units.VOXELS_PER_METRE);
        return place(new Torch(foot.x(), foot.y(), foot.z(), aim.normal().x(), aim.normal().z()));
    }

    /** Returns whether it was still there. */
    boolean remove(Entity torch) {
        boolean alive = world.alive(torch);
        if (alive) {
            world.destroy(torch);
        }
        return alive;
    }

    void save(Notes notes) {
        var numbers = DoubleStream.builder();
        world.query(Torch.class)
                .forEach(
                        torch ->
                                numbers.add(torch.x)
                                        .add(torch.y)
                                        .add(torch.z)
                                        .add(torch.leanX)
                                        .add(torch.leanZ));
        notes.put("torches", numbers.build().toArray());
    }

    void resume(Notes notes) {
        for (double[] noted : notes.rows("torches", 5)) {
            place(new Torch(noted[0], noted[1], noted[2], noted[3], noted[4]));
        }
    }

    private Entity place(Torch torch) {
        Vector3d up = new Vector3d(0.55 * torch.leanX, 1, 0.55 * torch.leanZ).normalize();
        var lean = new Quaterniond().rotationTo(new Vector3d(0, 1, 0), up);
        return world.create(
                torch,
                Transform.at(up.mul(Props.TORCH_METRES).add(torch.x, torch.y, torch.z))
                        .withRotation(lean),
                look,
                Animation.loop(12),
                new PointLight(FLAME, INTENSITY, RANGE_METRES));
    }

    private void burn(float seconds) {
        clock += seconds;
        world.query(PointLight.class, Torch.class)
                .update(
                        (entity, _, torch) -> {
                            if (hasLostItsHold(torch)) {
                                world.commands().destroy(entity);
                            }
                            double time = clock + torch.x + torch.z;
                            double flicker =
                                    1 + 0.1 * Math.sin(11 * time) + 0.07 * Math.sin(23.7 * time);
                            return new PointLight(FLAME, (float) flicker * INTENSITY, RANGE_METRES);
                        });
    }

    private boolean hasLostItsHold(Torch torch) {
        VoxelSample hold =
                streamer.sample(
                        Units.voxelAt(torch.x), Units.voxelAt(torch.y), Units.voxelAt(torch.z));
        return hold.id() == Palette.AIR && hold.accuracy() == VoxelSample.Accuracy.EXACT;
    }
}

package org.ragnavoxel.examples.village;

import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.examples.game.art.Props;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.Remote;
import org.ragnavoxel.streaming.VoxelSample;
import org.ragnavoxel.voxel.Palette;

/**
 * A torch, which is saved and sent. Each player's game gives it its flame.
 *
 * @param hold the point in the ground or the wall that holds it
 */
public record Torch(Vector3dc hold) {
    /** Puts one up, which leans away from a wall by its normal. */
    public static void place(World world, Vector3dc hold, Vector3dc normal) {
        Vector3d up = new Vector3d(0.55 * normal.x(), 1, 0.55 * normal.z()).normalize();
        var lean = new Quaterniond().rotationTo(new Vector3d(0, 1, 0), up);
        world.create(
                new Torch(hold),
                Transform.at(up.mul(Props.TORCH_METRES).add(hold)).withRotation(lean));
    }

    /** Takes away one that is held at a point. */
    public static void remove(World world, Vector3dc hold) {
        world.query(Torch.class).entities().stream()
                .filter(torch -> world.get(torch, Torch.class).hold.equals(hold))
                .findFirst()
                .ifPresent(world::destroy);
    }

    /** Returns whether a point is known to have been dug away. */
    public static boolean isDugAway(World world, Vector3dc hold) {
        VoxelSample sample = VillagePlugin.sampleAt(world, hold);
        return sample.id() == Palette.AIR && sample.accuracy() == VoxelSample.Accuracy.EXACT;
    }

    static void dropLooseOnes(World world) {
        for (Entity torch : world.query(Torch.class).without(Remote.class).entities()) {
            if (isDugAway(world, world.get(torch, Torch.class).hold)) {
                world.destroy(torch);
            }
        }
    }
}

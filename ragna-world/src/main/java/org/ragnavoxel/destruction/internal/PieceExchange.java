package org.ragnavoxel.destruction.internal;

import java.util.List;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.shape.VoxelShape;

/**
 * Voxels have passed from some pieces to others, to the terrain or from it. It lets what is fixed
 * to them follow.
 *
 * @param withTerrain whether the terrain has given or taken any
 * @param afterwards takes what is to be run once the new entities exist
 */
public record PieceExchange(
        List<Part> left, List<Part> came, boolean withTerrain, List<Runnable> afterwards) {
    /**
     * A piece that has left or come.
     *
     * @param state is the same instance if an undo or a redo brings these voxels back
     * @param fit where it lies when its voxels are those of the other side
     * @param now where it is; after an undo that is somewhere else
     */
    public record Part(
            Entity entity,
            Object state,
            VoxelShape shape,
            float scale,
            BodyPose fit,
            BodyPose now) {
        public Transform fitted() {
            return fit.toTransform(scale);
        }

        public Transform placed() {
            return now.toTransform(scale);
        }
    }

    private record Audience(Listeners<Consumer<PieceExchange>> listeners) {}

    /** Returns who hears of each exchange in a world, before the old entities are destroyed. */
    public static Listeners<Consumer<PieceExchange>> listenersOf(World world) {
        if (world.tryResource(Audience.class).isEmpty()) {
            world.setResource(new Audience(new Listeners<>()));
        }
        return world.resource(Audience.class).listeners;
    }
}

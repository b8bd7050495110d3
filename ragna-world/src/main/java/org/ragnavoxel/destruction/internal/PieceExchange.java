package org.ragnavoxel.destruction.internal;

import java.util.List;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.events.internal.Listeners;
import org.ragnavoxel.physics.internal.BodyPose;
import org.ragnavoxel.physics.internal.shape.VoxelShape;

/**
 * Voxels have passed from some pieces to others, to the terrain or from it. It lets what is fixed
 * to them follow.
 *
 * @param withTerrain whether the terrain has given or taken any
 */
public record PieceExchange(List<Part> left, List<Part> came, boolean withTerrain) {
    /**
     * A piece that has left or come.
     *
     * @param fit where it lies when its voxels are those of the other side
     * @param now where it is; after an undo that is somewhere else
     */
    public record Part(Entity entity, VoxelShape shape, BodyPose fit, BodyPose now) {}

    private record Audience(Listeners<Consumer<PieceExchange>> listeners) {}

    /** Returns who hears of each exchange in a world, before the old entities are destroyed. */
    public static Listeners<Consumer<PieceExchange>> listenersOf(World world) {
        if (world.tryResource(Audience.class).isEmpty()) {
            world.setResource(new Audience(new Listeners<>()));
        }
        return world.resource(Audience.class).listeners;
    }
}

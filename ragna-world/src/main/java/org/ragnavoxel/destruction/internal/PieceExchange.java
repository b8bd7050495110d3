package org.ragnavoxel.destruction.internal;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.recipe.PieceShape;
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
 * @param version the terrain's first that has this, if it takes part
 * @param recipe how to make what came, or the terrain, from what was there; null for an undo or a
 *     redo, and unless {@linkplain #wantRecipes wanted}
 * @param afterwards takes what is to be run once the new entities exist
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record PieceExchange(
        List<Part> left,
        List<Part> came,
        boolean withTerrain,
        long version,
        byte @Nullable [] recipe,
        List<Runnable> afterwards) {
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
        public PieceShape pieceShape() {
            return new PieceShape(shape);
        }

        public PieceMirror.Traits traits() {
            return ((Piece) state).traits();
        }

        /** Returns whether it is a state of a breakable object, and so no debris. */
        public boolean isObject() {
            return ((Piece) state).host != null;
        }

        public Transform fitted() {
            return fit.toTransform(scale);
        }

        public Transform placed() {
            return now.toTransform(scale);
        }
    }

    private record Audience(Listeners<Consumer<PieceExchange>> listeners, AtomicBoolean recipes) {}

    /** Returns who hears of each exchange in a world, before the old entities are destroyed. */
    public static Listeners<Consumer<PieceExchange>> listenersOf(World world) {
        return audienceOf(world).listeners;
    }

    /** Sets whether the workers that break and merge also write recipes. */
    public static void wantRecipes(World world, boolean wanted) {
        recipesWanted(world).set(wanted);
    }

    static AtomicBoolean recipesWanted(World world) {
        return audienceOf(world).recipes;
    }

    private static Audience audienceOf(World world) {
        if (world.tryResource(Audience.class).isEmpty()) {
            world.setResource(new Audience(new Listeners<>(), new AtomicBoolean()));
        }
        return world.resource(Audience.class);
    }
}

package org.ragnavoxel.destruction.internal.recipe;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.internal.fracture.Fragment;
import org.ragnavoxel.physics.internal.shape.VoxelShape;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * What a {@link CutRecipe} makes.
 *
 * @param blocks the new cells of each block of the terrain that changes
 * @param kept what is left of an object
 * @param massShare how much of the object's mass that is
 */
public record Cut(
        List<VoxelVolume> blocks,
        List<Fragment> fragments,
        @Nullable VoxelShape kept,
        double massShare) {
    /** Returns the shapes of the fragments. */
    public List<PieceShape> shapes() {
        return fragments.stream().map(fragment -> new PieceShape(fragment.solid())).toList();
    }

    /** Returns the shape that an object keeps, or null. */
    public @Nullable PieceShape keptShape() {
        return kept == null ? null : new PieceShape(kept);
    }
}

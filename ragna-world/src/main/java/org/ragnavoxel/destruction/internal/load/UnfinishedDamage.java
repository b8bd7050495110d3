package org.ragnavoxel.destruction.internal.load;

import java.util.List;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * The component of damage that was saved before all that follows from it had happened.
 *
 * @param replaced blocks of one chunk, as they were before it
 */
public record UnfinishedDamage(long author, List<VoxelVolume> replaced) {
    public UnfinishedDamage {
        replaced = List.copyOf(replaced);
        for (VoxelVolume block : replaced) {
            if (!block.grid().bricks().touched(3).isSinglePlace()) {
                throw new IllegalArgumentException(
                        "Damage has replaced single blocks, not " + block.region());
            }
        }
    }
}

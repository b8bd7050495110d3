package org.ragnavoxel.world;

import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelBlock;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * One chunk's part in a {@link ChangeSet}. Immutable.
 *
 * @param before the chunk as it was, in full detail
 * @param after the chunk as it became, which shares the blocks that stayed the same
 * @param minVoxel the lowest corner of a box that holds every voxel that changed
 * @param maxVoxel the corner just past that box
 */
public record ChunkChange(Chunk before, Chunk after, Vector3ic minVoxel, Vector3ic maxVoxel) {
    /**
     * A block whose cells differ.
     *
     * @param before the block as it was
     * @param after the block as it became
     */
    public record BlockChange(VoxelBlock before, VoxelBlock after) {}

    /** Copies the corners. */
    public ChunkChange {
        minVoxel = new Vector3i(minVoxel);
        maxVoxel = new Vector3i(maxVoxel);
    }

    /** Returns the chunk's place. */
    public ChunkCoord coord() {
        return after.coord();
    }

    /** Lists the blocks that changed, the lowest first. */
    public List<BlockChange> blocks() {
        List<BlockChange> blocks = new ArrayList<>();
        BlockChanges.between(before.voxels().grid(), after.voxels().grid())
                .forEach(
                        (bricks, _, _) -> {
                            Box cells = bricks.scaled(VoxelBlock.BRICK_CELLS);
                            blocks.add(
                                    new BlockChange(
                                            before.voxels()
                                                    .blockAround(
                                                            cells.minX(),
                                                            cells.minY(),
                                                            cells.minZ()),
                                            after.voxels()
                                                    .blockAround(
                                                            cells.minX(),
                                                            cells.minY(),
                                                            cells.minZ())));
                        });
        return blocks;
    }
}

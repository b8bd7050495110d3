package org.ragnavoxel.world.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.BlockChanges;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.world.ChunkChange;

/**
 * A chunk before and after an edit that has yet to be committed.
 *
 * @param voxels holds every voxel that changed
 */
record ChunkEdit(Chunk before, Chunk after, BlockChanges blocks, Box voxels) {
    /** Returns null if the cells are the same. They differ only within a box of voxels. */
    static @Nullable ChunkEdit of(Chunk before, VoxelVolume cells, Box within) {
        var blocks = BlockChanges.between(before.voxels().grid(), cells.grid());
        if (blocks.isEmpty()) {
            return null;
        }
        Box voxels = blocks.bounds().scaled(Bricks.EDGE << cells.region().level());
        return new ChunkEdit(before, before.with(cells), blocks, voxels.intersect(within));
    }

    ChunkCoord coord() {
        return after.coord();
    }

    /** Turns a box of this chunk's bricks into voxels. */
    Box voxelsOf(Box bricks) {
        return bricks.scaled(Bricks.EDGE << after.voxels().region().level());
    }

    ChunkChange toChange() {
        return new ChunkChange(before, after, voxels.min(), voxels.max());
    }

    /** Leaves out the nulls, which stand for chunks that stayed as they were. */
    static List<ChunkEdit> present(@Nullable ChunkEdit[] edits) {
        List<ChunkEdit> present = new ArrayList<>();
        for (ChunkEdit edit : edits) {
            if (edit != null) {
                present.add(edit);
            }
        }
        return present;
    }

    static List<Chunk> chunksOf(List<ChunkEdit> edits) {
        return edits.stream().map(ChunkEdit::after).toList();
    }
}

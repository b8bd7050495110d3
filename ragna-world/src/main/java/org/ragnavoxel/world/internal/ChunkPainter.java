package org.ragnavoxel.world.internal;

import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.internal.MemoryAccount.Allowance;

/** Works out what edits make of whole chunks, and changes nothing. Any thread may call it. */
final class ChunkPainter {
    private ChunkPainter() {}

    /**
     * Returns null if the stroke, which keeps within a box of voxels, leaves the chunk as it is.
     */
    static @Nullable ChunkEdit paint(Chunk before, Stroke stroke, Box within, Allowance allowance) {
        VolumeBuilder builder = before.voxels().toBuilder();
        stroke.brush().accept(builder);
        ChunkEdit edit = ChunkEdit.of(before, builder.build(), within);
        if (edit != null) {
            allowance.take(edit.blocks().addedBytes() + listBytes(before));
        }
        return edit;
    }

    /** Reads or generates a chunk in full detail. */
    static Chunk bringIn(Cells cells, ChunkCoord coord, Allowance allowance) {
        Region region = Region.ofChunk(coord, cells.finestLevel());
        var whole = new VolumeBuilder(cells.palette(), region);
        int id = cells.classify(region);
        if (id != VoxelVolume.MIXED) {
            return Chunk.of((id == Palette.AIR ? whole : whole.fill(id)).build());
        }
        for (Region part : VoxelBoxes.uprightParts(region)) {
            VoxelVolume read = cells.read(part);
            allowance.take(read.bytes());
            whole.paste(read);
        }
        return Chunk.of(whole.build());
    }

    /** Returns about what the lists of blocks take for a chunk's two versions. */
    static long listBytes(Chunk chunk) {
        return 2L * Long.BYTES * chunk.voxels().grid().blockCount();
    }
}

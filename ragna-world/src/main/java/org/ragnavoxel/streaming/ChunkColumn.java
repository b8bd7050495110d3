package org.ragnavoxel.streaming;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;

/**
 * What the rings hold of one column of chunks. All have one coarse level, and those in the first
 * ring hold voxels on top, so leaving that ring is free.
 */
final class ChunkColumn {
    /** A chunk that may hold a surface. */
    static final class Entry {
        final ChunkCoord coord;
        VoxelVolume coarse;
        long coarseBytes;
        @Nullable VoxelVolume voxels;
        long voxelBytes;
        @Nullable VoxelLoad load;

        Entry(ChunkCoord coord, VoxelVolume coarse) {
            this.coord = coord;
            this.coarse = coarse;
        }
    }

    final ChunkCoord place;
    final List<Entry> entries = new ArrayList<>();
    int level = Rings.NO_LEVEL;
    int wantedLevel = Rings.NO_LEVEL;
    boolean touchesFirstRing;
    @Nullable ColumnLoad load;

    /** Whether what it holds is to be replaced, even by the same level. */
    boolean invalid;

    int firstLayer;
    int[] classes = {};

    ChunkColumn(ChunkCoord place) {
        this.place = place;
    }

    @Nullable Entry entry(int y) {
        for (Entry entry : entries) {
            if (entry.coord.y() == y) {
                return entry;
            }
        }
        return null;
    }

    /** Returns the id that is known to fill a chunk that has no entry, or else MIXED. */
    int uniformId(int y) {
        if (level == Rings.NO_LEVEL || invalid || y < firstLayer) {
            return VoxelVolume.MIXED;
        }
        return y - firstLayer < classes.length ? classes[y - firstLayer] : Palette.AIR;
    }
}

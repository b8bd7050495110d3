package org.ragnavoxel.streaming;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.cells.internal.Cells;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.work.internal.Viewpoints;

/**
 * What the rings hold of one column of chunks. All have one coarse level, and those in the first
 * ring hold voxels on top, so leaving that ring is free.
 */
final class ChunkColumn {
    /** A chunk that may hold a surface, or lies under them in a first ring. */
    static final class Entry {
        final ChunkCoord coord;
        volatile VoxelVolume coarse;
        long coarseBytes;
        @Nullable VoxelVolume voxels;
        long voxelBytes;
        @Nullable VoxelLoad load;

        /** What makes its voxels, unless they have been edited. */
        @Nullable LazyVoxels lazy;

        Entry(ChunkCoord coord, VoxelVolume coarse) {
            this.coord = coord;
            this.coarse = coarse;
        }
    }

    final ChunkCoord place;

    /** The foci that may have it within reach. */
    final Viewpoints near;

    final List<Entry> entries = new ArrayList<>();
    int level = Rings.NO_LEVEL;
    int wantedLevel = Rings.NO_LEVEL;
    boolean touchesFirstRing;
    @Nullable ColumnLoad load;

    /** Whether what it holds is to be replaced, even by the same level. */
    boolean invalid;

    /** The layers that were loaded, and what each of them was classified as. */
    Cells.Layers layers = new Cells.Layers(0, 0, new int[0]);

    int[] classes = {};

    /** Whether a look under its surfaces has found only air, as under an island in the sky. */
    boolean airBelow;

    ChunkColumn(ChunkCoord place, Viewpoints near) {
        this.place = place;
        this.near = near;
    }

    @Nullable Entry entry(int y) {
        for (Entry entry : entries) {
            if (entry.coord.y() == y) {
                return entry;
            }
        }
        return null;
    }

    /** Returns whether a layer lies under all the surfaces, and has not been loaded. */
    boolean isBuried(int y) {
        return level != Rings.NO_LEVEL && y < layers.first() && layers.indexOf(y) < 0;
    }

    /** Returns the id that is known to fill a chunk that has no entry, or else MIXED. */
    int uniformId(int y) {
        if (level == Rings.NO_LEVEL || invalid || isBuried(y)) {
            return VoxelVolume.MIXED;
        }
        int index = layers.indexOf(y);
        return index >= 0 ? classes[index] : Palette.AIR;
    }
}

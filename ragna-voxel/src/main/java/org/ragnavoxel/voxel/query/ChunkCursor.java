package org.ragnavoxel.voxel.query;

import static org.ragnavoxel.voxel.Units.CHUNK_LEVEL;

import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Grid;

/** What one query reads: the chunks of a reader, and which ids in them count. */
class ChunkCursor implements IntPredicate {
    final VoxelReader reader;
    private final Palette palette;
    private final VoxelFilter filter;

    /** The level of the chunk opened last. */
    int level;

    ChunkCursor(VoxelReader reader, VoxelFilter filter) {
        this.reader = reader;
        this.filter = Objects.requireNonNull(filter, "filter");
        palette = reader.palette();
    }

    @Override
    public final boolean test(int id) {
        return filter.accepts(palette, id);
    }

    /** Returns the cells of the chunk around a voxel, or null if it is air. */
    final @Nullable Grid open(int x, int y, int z) {
        int chunkX = x >> CHUNK_LEVEL;
        int chunkY = y >> CHUNK_LEVEL;
        int chunkZ = z >> CHUNK_LEVEL;
        VoxelVolume chunk = reader.chunkAt(chunkX, chunkY, chunkZ, filter);
        if (chunk == null) {
            return null;
        }
        level = chunk.region().level();
        Grid grid = chunk.grid();
        grid.requireChunk(chunkX, chunkY, chunkZ, level);
        return grid;
    }
}

package org.ragnavoxel.storage.internal.codec;

import java.util.ArrayList;
import java.util.List;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Grid;

/** The blocks of every level of a chunk, from its finest to 6. Immutable. */
public final class Levels {
    final ChunkCoord coord;
    final int finest;
    final Palette palette;

    private final List<Block[]> blocks;

    Levels(ChunkCoord coord, int finest, Palette palette, List<Block[]> blocks) {
        this.coord = coord;
        this.finest = finest;
        this.palette = palette;
        this.blocks = blocks;
    }

    /** Works out whichever coarse levels the chunk does not have yet. */
    public static Levels of(Chunk chunk) {
        int finest = chunk.voxels().region().level();
        List<Block[]> levels = new ArrayList<>();
        for (int level = finest; level <= Layout.COARSEST; level++) {
            Grid grid = (level == finest ? chunk.voxels() : chunk.atLevel(level)).grid();
            Box all = Layout.of(chunk.coord(), level).blocks();
            Block[] blocks = new Block[all.count()];
            all.forEach((x, y, z) -> blocks[all.indexOf(x, y, z)] = grid.block(x, y, z));
            levels.add(blocks);
        }
        return new Levels(chunk.coord(), finest, chunk.voxels().palette(), levels);
    }

    /** Returns whether the two have the same levels and ids, as a delta between them needs. */
    public boolean isComparableTo(Levels other) {
        return finest == other.finest && palette.equals(other.palette);
    }

    public Palette palette() {
        return palette;
    }

    /** Returns about how much memory it keeps alive. */
    public long bytes() {
        long bytes = 1024;
        for (Block[] level : blocks) {
            for (Block block : level) {
                bytes += Integer.BYTES + block.bytes();
            }
        }
        return bytes;
    }

    /** Returns a level's blocks in the order of their box, which the caller must not change. */
    Block[] at(int level) {
        return blocks.get(level - finest);
    }
}

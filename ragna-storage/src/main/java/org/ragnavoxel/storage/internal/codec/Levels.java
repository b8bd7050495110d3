package org.ragnavoxel.storage.internal.codec;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;

/** The blocks of every level of a chunk, from its finest to 6. Immutable. */
public final class Levels {
    /** About what the coarse levels take of a chunk whose voxels are generated on demand. */
    private static final long COARSE_BYTES = 256 << 10;

    final ChunkCoord coord;
    final int finest;
    final Palette palette;

    /** Null if the blocks were decoded. Else they are taken from it as they are asked for. */
    private final @Nullable Chunk chunk;

    private final List<Block[]> blocks;

    Levels(ChunkCoord coord, int finest, Palette palette, List<Block[]> blocks) {
        this.coord = coord;
        this.finest = finest;
        this.palette = palette;
        this.blocks = blocks;
        chunk = null;
    }

    private Levels(Chunk chunk) {
        this.chunk = chunk;
        coord = chunk.coord();
        finest = chunk.voxels().region().level();
        palette = chunk.voxels().palette();
        blocks = List.of();
    }

    /** Works out nothing yet, so that a small change reads only the blocks around it. */
    public static Levels of(Chunk chunk) {
        return new Levels(chunk);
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
        if (chunk != null) {
            Grid grid = chunk.voxels().grid();
            return grid.ownBytes() * 4 / 3 + (grid.isLazy() ? COARSE_BYTES : 1024);
        }
        long bytes = 1024;
        for (Block[] level : blocks) {
            for (Block block : level) {
                bytes += Integer.BYTES + block.bytes();
            }
        }
        return bytes;
    }

    /** Returns about the size of all the blocks that are at hand. */
    long fullBytes() {
        return chunk == null ? bytes() : chunk.voxels().bytes() * 4 / 3;
    }

    /** Returns a level's blocks in the order of their box, which the caller must not change. */
    Block[] at(int level) {
        if (chunk == null) {
            return blocks.get(level - finest);
        }
        Grid grid = (level == finest ? chunk.voxels() : chunk.atLevel(level)).grid();
        var all = new Block[grid.blockCount()];
        Arrays.setAll(all, grid::blockAt);
        return all;
    }

    /** Returns one of them. */
    Block at(int level, int index) {
        if (chunk == null) {
            return blocks.get(level - finest)[index];
        }
        if (level == finest) {
            return chunk.voxels().grid().blockAt(index);
        }
        Box cells = Layout.of(coord, level).bricks().inBlockAt(index).scaled(Bricks.EDGE);
        var out =
                new VolumeBuilder(
                        palette,
                        new Region(
                                level,
                                cells.minX(),
                                cells.minY(),
                                cells.minZ(),
                                cells.maxX(),
                                cells.maxY(),
                                cells.maxZ()));
        chunk.copyTo(out);
        return out.build().grid().blockAt(0);
    }

    /** Returns the blocks of a level in which a comparable version may differ. */
    BitSet differences(Levels other, int level) {
        Box all = Layout.of(coord, level).blocks();
        var indices = new BitSet();
        if (chunk == null || other.chunk == null) {
            indices.set(0, all.count());
            return indices;
        }
        Grid mine = chunk.voxels().grid();
        Grid theirs = other.chunk.voxels().grid();
        for (int place = mine.nextUnshared(theirs, 0);
                place < mine.blockCount();
                place = mine.nextUnshared(theirs, place + 1)) {
            Box block = mine.bricksAt(place).touched(3 + level - finest);
            indices.set(all.indexOf(block.minX(), block.minY(), block.minZ()));
        }
        return indices;
    }
}

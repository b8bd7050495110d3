package org.ragnavoxel.voxel.chunks;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * A snapshot of one chunk, with its coarser levels. Those are worked out when first asked for, and
 * a changed copy redoes only the parts that changed. Immutable, and safe to share between threads.
 */
public final class Chunk {
    /** At this level a chunk is 64³ cells. */
    private static final int ROOT_LEVEL = 4;

    /** Above this level a chunk is less than a region can be. */
    private static final int LAST_WHOLE_LEVEL = Units.CHUNK_LEVEL - Units.BRICK_LEVEL;

    /** The coarser levels of one version. */
    private record Tree(CoarseNode root, Grid cells) {}

    private final ChunkCoord coord;
    private final VoxelVolume voxels;
    private final int level;

    /** The tree of coarser levels, or until that is asked for, the newest of an earlier version. */
    private volatile @Nullable Tree tree;

    private volatile boolean ownTree;
    private final AtomicReferenceArray<@Nullable VoxelVolume> aboveRoot =
            new AtomicReferenceArray<>(Units.CHUNK_LEVEL + 1);

    private Chunk(ChunkCoord coord, VoxelVolume voxels, @Nullable Tree earlier) {
        this.coord = coord;
        this.voxels = voxels;
        level = voxels.region().level();
        tree = earlier;
    }

    /** Wraps a volume whose region is exactly one chunk, at a level from 0 to 6. */
    public static Chunk of(VoxelVolume voxels) {
        Region region = voxels.region();
        if (region.level() <= Units.BLOCK_LEVEL) {
            int shift = Units.CHUNK_LEVEL - region.level();
            var coord =
                    new ChunkCoord(
                            region.minX() >> shift, region.minY() >> shift, region.minZ() >> shift);
            if (Region.ofChunk(coord, region.level()).equals(region)) {
                return new Chunk(coord, voxels, null);
            }
        }
        throw new IllegalArgumentException(region + " is not one chunk at a level from 0 to 6");
    }

    /** Returns this chunk with other cells, which must have the same region and palette. */
    public Chunk with(VoxelVolume changed) {
        if (!changed.region().equals(voxels.region())) {
            throw new IllegalArgumentException(
                    "%s is %s, not %s".formatted(coord, voxels.region(), changed.region()));
        }
        if (!changed.palette().equals(voxels.palette())) {
            throw new IllegalArgumentException(
                    "The new cells of " + coord + " have another palette");
        }
        return new Chunk(coord, changed, tree);
    }

    /** Returns the chunk's place. */
    public ChunkCoord coord() {
        return coord;
    }

    /** Returns the cells at the finest level that the snapshot has. */
    public VoxelVolume voxels() {
        return voxels;
    }

    /**
     * Returns the cells at a level from 0 to 7. At a finer level than that of {@link #voxels}, each
     * of those is a cube.
     */
    public VoxelVolume atLevel(int wanted) {
        var out = new VolumeBuilder(voxels.palette(), Region.ofChunk(coord, wanted));
        copyTo(out);
        return out.build();
    }

    /**
     * Copies the chunk, air included, over whatever part of it lies in {@code out}, at that level.
     * Where a cell is larger than the chunk, the chunk can only fill it.
     */
    public void copyTo(VolumeBuilder out) {
        int to = out.region().level();
        if (to < level) {
            FinerCells.copy(voxels, out);
        } else if (to > level && to < ROOT_LEVEL) {
            root().copyTo(out, voxels);
        } else if (to <= LAST_WHOLE_LEVEL) {
            out.paste(coarsened(to));
        } else if (to <= Units.CHUNK_LEVEL) {
            copyCells(coarsened(to), 1 << (Units.CHUNK_LEVEL - to), out);
        } else {
            int id = coarsened(Units.CHUNK_LEVEL).get(coord.x(), coord.y(), coord.z());
            int shift = to - Units.CHUNK_LEVEL;
            int x = coord.x() >> shift;
            int y = coord.y() >> shift;
            int z = coord.z() >> shift;
            out.map(
                    x,
                    y,
                    z,
                    x + 1,
                    y + 1,
                    z + 1,
                    (_, _, _, there) -> there == Palette.AIR ? id : there);
        }
    }

    /**
     * Returns whether the part of the chunk in a region may have detail that the region's level
     * loses. A part made of whole bricks or whole blocks has none at their level.
     */
    public boolean isFinerThan(Region region) {
        return region.level() > level
                && (level >= ROOT_LEVEL || root().isFinerThan(region, voxels));
    }

    /**
     * Frees most of the memory that can be filled again: the first coarser level, and a streamer's
     * voxels that no edit has changed. Reading gives the same cells afterwards, and takes longer.
     */
    public void trimMemory() {
        Tree known = tree;
        if (known != null) {
            known.root.trim();
        }
        voxels.grid().forget();
    }

    /** Takes a chunk that is finer than {@link #ROOT_LEVEL}. */
    private CoarseNode root() {
        if (!ownTree) {
            synchronized (aboveRoot) {
                if (!ownTree) {
                    Tree earlier = tree;
                    CoarseNode root =
                            earlier == null
                                    ? CoarseNode.of(Region.ofChunk(coord, ROOT_LEVEL), level)
                                    : earlier.root.after(earlier.cells, voxels.grid());
                    tree = new Tree(root, voxels.grid());
                    ownTree = true;
                }
            }
        }
        return Objects.requireNonNull(tree).root;
    }

    private void copyCells(VoxelVolume from, int edge, VolumeBuilder out) {
        int x = coord.x() * edge;
        int y = coord.y() * edge;
        int z = coord.z() * edge;
        out.map(x, y, z, x + edge, y + edge, z + edge, (i, j, k, _) -> from.get(i, j, k));
    }

    private VoxelVolume coarsened(int to) {
        if (to == level) {
            return voxels;
        }
        if (to == ROOT_LEVEL) {
            return root().cells(voxels);
        }
        VoxelVolume cells = aboveRoot.get(to);
        if (cells == null) {
            cells = coarsened(to - 1).coarsen(to);
            aboveRoot.set(to, cells);
        }
        return cells;
    }

    @Override
    public String toString() {
        return "Chunk[%d, %d, %d at level %d]".formatted(coord.x(), coord.y(), coord.z(), level);
    }
}

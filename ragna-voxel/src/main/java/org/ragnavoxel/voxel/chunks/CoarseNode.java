package org.ragnavoxel.voxel.chunks;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * 64³ cells of a chunk at one of its coarser levels, worked out when first asked for. The nodes of
 * a chunk form an octree, and a changed chunk shares every node that the change leaves alone.
 */
final class CoarseNode {
    private static final CoarseNode[] NO_CHILDREN = {};
    private static final int UNKNOWN = -1;

    private final Region region;
    private final CoarseNode[] children;

    /** In a node with no children, the chunk's own cells under it. */
    private final @Nullable VoxelVolume fine;

    private volatile @Nullable VoxelVolume cells;
    private volatile int grain = UNKNOWN;

    private CoarseNode(Region region, CoarseNode[] children, @Nullable VoxelVolume fine) {
        this.region = region;
        this.children = children;
        this.fine = fine;
    }

    /** Returns the node over {@code voxels}, reusing what it can of an earlier one. */
    static CoarseNode of(Region region, VoxelVolume voxels, @Nullable CoarseNode earlier) {
        if (region.level() == voxels.region().level() + 1) {
            return earlier != null && earlier.holdsTheBlocksOf(voxels)
                    ? earlier
                    : new CoarseNode(region, NO_CHILDREN, voxels.slice(under(region)));
        }
        var children = new CoarseNode[8];
        for (int octant = 0; octant < 8; octant++) {
            Region part =
                    earlier == null ? childRegion(region, octant) : earlier.children[octant].region;
            children[octant] = of(part, voxels, earlier == null ? null : earlier.children[octant]);
        }
        return earlier != null && Arrays.equals(children, earlier.children)
                ? earlier
                : new CoarseNode(region, children, null);
    }

    @SuppressWarnings("ReferenceEquality") // An edit keeps the very blocks that it leaves alone.
    private boolean holdsTheBlocksOf(VoxelVolume voxels) {
        if (fine == null) {
            return false;
        }
        for (int octant = 0; octant < 8; octant++) {
            if (block(fine, octant) != block(voxels, octant)) {
                return false;
            }
        }
        return true;
    }

    /** Pastes the nodes of {@code out}'s level that reach into it. */
    void copyTo(VolumeBuilder out) {
        if (!overlaps(out.region())) {
            return;
        }
        if (region.level() == out.region().level()) {
            out.paste(cells());
            return;
        }
        for (CoarseNode child : children) {
            child.copyTo(out);
        }
    }

    VoxelVolume cells() {
        VoxelVolume known = cells;
        if (known != null) {
            return known;
        }
        VoxelVolume finer = fine != null ? fine : joinChildren();
        synchronized (this) {
            VoxelVolume made = cells;
            if (made == null) {
                made = finer.coarsen(region.level());
                cells = made;
            }
            return made;
        }
    }

    private VoxelVolume joinChildren() {
        // Threads that want the same node start on different children, and so share the work.
        int first = (int) Thread.currentThread().threadId();
        var joined = new VolumeBuilder(children[first & 7].cells().palette(), under(region));
        for (int octant = 0; octant < 8; octant++) {
            joined.paste(children[(first + octant) & 7].cells());
        }
        return joined.build();
    }

    /** Returns whether what lies in both this node and a region has more detail than its level. */
    boolean isFinerThan(Region other) {
        if (!overlaps(other) || grain() >= other.level()) {
            return false;
        }
        if (region.level() <= other.level()) {
            return true;
        }
        for (CoarseNode child : children) {
            if (child.isFinerThan(other)) {
                return true;
            }
        }
        return false;
    }

    /** Returns a level that loses nothing of the cells under this node. */
    private int grain() {
        if (grain == UNKNOWN) {
            int level = Units.MAX_LEVEL;
            for (int octant = 0; octant < 8; octant++) {
                level =
                        Math.min(
                                level,
                                fine == null
                                        ? children[octant].grain()
                                        : fine.region().level() + grainOf(block(fine, octant)));
            }
            grain = level;
        }
        return grain;
    }

    private static int grainOf(Block block) {
        if (block.uniformId() != Bricks.MIXED) {
            return Units.BLOCK_LEVEL;
        }
        for (int brick = 0; brick < Block.BRICKS; brick++) {
            if (block.brickId(brick) == Bricks.MIXED) {
                return 0;
            }
        }
        return Units.BRICK_LEVEL;
    }

    private Block block(VoxelVolume finer, int octant) {
        return finer.grid()
                .block(
                        (region.minX() >> 5) + (octant & 1),
                        (region.minY() >> 5) + ((octant >> 1) & 1),
                        (region.minZ() >> 5) + (octant >> 2));
    }

    private boolean overlaps(Region other) {
        return overlap(region.minX(), other.minX(), other.maxX(), other.level())
                && overlap(region.minY(), other.minY(), other.maxY(), other.level())
                && overlap(region.minZ(), other.minZ(), other.maxZ(), other.level());
    }

    private boolean overlap(long min, long otherMin, long otherMax, int otherLevel) {
        return min << region.level() < otherMax << otherLevel
                && otherMin << otherLevel < (min + Block.CELLS) << region.level();
    }

    private static Region under(Region region) {
        return Region.cube(
                region.level() - 1,
                2 * region.minX(),
                2 * region.minY(),
                2 * region.minZ(),
                2 * Block.CELLS);
    }

    private static Region childRegion(Region region, int octant) {
        return Region.cube(
                region.level() - 1,
                2 * region.minX() + (octant & 1) * Block.CELLS,
                2 * region.minY() + ((octant >> 1) & 1) * Block.CELLS,
                2 * region.minZ() + (octant >> 2) * Block.CELLS,
                Block.CELLS);
    }
}

package org.ragnavoxel.voxel.chunks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * 64³ cells of a chunk at one of its coarser levels, worked out when first asked for. The nodes of
 * a chunk form an octree, and a changed chunk shares every node that the change leaves alone. A
 * node keeps none of the chunk's own cells: it is given them, by any version that has it.
 */
final class CoarseNode {
    private static final CoarseNode[] NO_CHILDREN = {};
    private static final int UNKNOWN = -1;

    private final Region region;
    private final CoarseNode[] children;

    private volatile @Nullable VoxelVolume cells;
    private volatile int grain = UNKNOWN;

    private CoarseNode(Region region, CoarseNode[] children) {
        this.region = region;
        this.children = children;
    }

    /** Returns a new node over cells of a finer level. */
    static CoarseNode of(Region region, int finest) {
        if (region.level() == finest + 1) {
            return new CoarseNode(region, NO_CHILDREN);
        }
        var children = new CoarseNode[8];
        Arrays.setAll(children, octant -> of(childRegion(region, octant), finest));
        return new CoarseNode(region, children);
    }

    /** Returns the node for another version of its cells, with all that the two have in common. */
    CoarseNode after(Grid before, Grid now) {
        List<Box> changed = new ArrayList<>();
        for (int place = before.nextUnshared(now, 0);
                place < now.blockCount();
                place = before.nextUnshared(now, place + 1)) {
            changed.add(now.bricksAt(place));
        }
        return without(changed, now.bricks());
    }

    /** Takes boxes of the finest bricks, and those of the node. */
    private CoarseNode without(List<Box> changed, Box bricks) {
        List<Box> within = changed.stream().filter(bricks::overlaps).toList();
        if (within.isEmpty()) {
            return this;
        }
        int half = (bricks.maxX() - bricks.minX()) / 2;
        var next = new CoarseNode[children.length];
        for (int octant = 0; octant < next.length; octant++) {
            Box part =
                    Box.cube(
                            bricks.minX() + (octant & 1) * half,
                            bricks.minY() + ((octant >> 1) & 1) * half,
                            bricks.minZ() + (octant >> 2) * half,
                            half);
            next[octant] = children[octant].without(within, part);
        }
        return new CoarseNode(region, next);
    }

    /** Lets go of the finest level, which is three quarters of all. */
    void trim() {
        if (children.length == 0) {
            cells = null;
        }
        for (CoarseNode child : children) {
            child.trim();
        }
    }

    /** Pastes the nodes of {@code out}'s level that reach into it. */
    void copyTo(VolumeBuilder out, VoxelVolume voxels) {
        if (!overlaps(out.region())) {
            return;
        }
        if (region.level() == out.region().level()) {
            out.paste(cells(voxels));
            return;
        }
        for (CoarseNode child : children) {
            child.copyTo(out, voxels);
        }
    }

    VoxelVolume cells(VoxelVolume voxels) {
        VoxelVolume known = cells;
        if (known != null) {
            return known;
        }
        VoxelVolume finer =
                children.length == 0 ? voxels.slice(under(region)) : joinChildren(voxels);
        synchronized (this) {
            VoxelVolume made = cells;
            if (made == null) {
                made = finer.coarsen(region.level());
                cells = made;
            }
            return made;
        }
    }

    private VoxelVolume joinChildren(VoxelVolume voxels) {
        // Threads that want the same node start on different children, and so share the work.
        int first = (int) Thread.currentThread().threadId();
        var joined = new VolumeBuilder(voxels.palette(), under(region));
        for (int octant = 0; octant < 8; octant++) {
            joined.paste(children[(first + octant) & 7].cells(voxels));
        }
        return joined.build();
    }

    /** Returns whether what lies in both this node and a region has more detail than its level. */
    boolean isFinerThan(Region other, VoxelVolume voxels) {
        if (!overlaps(other) || grain(voxels) >= other.level()) {
            return false;
        }
        if (region.level() <= other.level()) {
            return true;
        }
        for (CoarseNode child : children) {
            if (child.isFinerThan(other, voxels)) {
                return true;
            }
        }
        return false;
    }

    /** Returns a level that loses nothing of the cells under this node. */
    private int grain(VoxelVolume voxels) {
        if (grain == UNKNOWN) {
            int level = Units.MAX_LEVEL;
            for (int octant = 0; octant < 8; octant++) {
                level =
                        Math.min(
                                level,
                                children.length > 0
                                        ? children[octant].grain(voxels)
                                        : voxels.region().level() + grainOf(block(voxels, octant)));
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

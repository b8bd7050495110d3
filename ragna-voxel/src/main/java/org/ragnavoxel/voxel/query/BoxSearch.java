package org.ragnavoxel.voxel.query;

import static org.ragnavoxel.voxel.Units.CHUNK_LEVEL;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.Grid;

/**
 * Finds the first voxel that a box meets, moving or still. It halves the range of voxels around the
 * box's path along the storage's own borders, nearer half first, and drops a range that is off the
 * path, is reached later than the best hit, or is uniformly empty.
 */
final class BoxSearch extends ChunkCursor {
    /** How deep an overlap must be to count, in voxels: far more than a position is rounded by. */
    private static final double SKIN = Units.VOXELS_PER_METRE * 1e-6;

    private static final int INSIDE = -1;

    private final Motion motion;

    // For each axis: the box less its skin, the skin, and the direction.
    private final double[] low = new double[3];
    private final double[] high = new double[3];
    private final double[] skin = new double[3];
    private final double[] speed = new double[3];

    // The range in hand, both ends included, and when and along which axis the box enters it.
    private final int[] first = new int[3];
    private final int[] last = new int[3];
    private double entry;
    private int entryAxis;

    /** The cells that count in the brick in hand. */
    private final long[] mask = new long[Bricks.EDGE];

    private double bestTime;
    private @Nullable VoxelHit best;

    BoxSearch(VoxelReader reader, VoxelFilter filter, Vector3dc min, Vector3dc max, Motion motion) {
        super(reader, filter);
        this.motion = motion;
        for (int axis = 0; axis < 3; axis++) {
            double from = Motion.inVoxels(min.get(axis));
            double to = Motion.inVoxels(max.get(axis));
            if (from >= to) {
                throw new IllegalArgumentException(
                        "A box must end above where it starts, but on %s it runs from %s to %s m"
                                .formatted("XYZ".charAt(axis), min.get(axis), max.get(axis)));
            }
            skin[axis] = Math.min(SKIN, (to - from) / 4);
            low[axis] = from + skin[axis];
            high[axis] = to - skin[axis];
            speed[axis] = motion.along(axis);
        }
        bestTime = motion.reach();
    }

    @Nullable VoxelHit firstHit() {
        ChunkBounds bounds = reader.chunkBounds();
        if (cover(0, bounds.minX(), bounds.maxX())
                && cover(1, bounds.minY(), bounds.maxY())
                && cover(2, bounds.minZ(), bounds.maxZ())) {
            search(null, null);
        }
        return best;
    }

    /** Sets the range to the whole path on one axis, and returns whether any of it is in bounds. */
    private boolean cover(int axis, int minChunk, int maxChunk) {
        double travel = speed[axis] * motion.reach();
        double from = Math.floor(low[axis] + Math.min(travel, 0));
        double to = Math.floor(high[axis] + Math.max(travel, 0));
        first[axis] = Math.max((int) from, minChunk << CHUNK_LEVEL);
        last[axis] = Math.min((int) to, (maxChunk << CHUNK_LEVEL) - 1);
        return first[axis] <= last[axis];
    }

    /**
     * Searches the range in hand.
     *
     * @param knownGrid its chunk, if a larger range already lay in one
     * @param maskedBlock its block, if a larger range already lay in one brick and filled the mask
     */
    private void search(@Nullable Grid knownGrid, @Nullable Block maskedBlock) {
        if (!isReachedInTime()) {
            return;
        }
        int spread = (first[0] ^ last[0]) | (first[1] ^ last[1]) | (first[2] ^ last[2]);
        int shift = Integer.SIZE - Integer.numberOfLeadingZeros(spread);
        if (shift > CHUNK_LEVEL) {
            split(shift, null, null);
        } else if (maskedBlock != null) {
            searchBrick(shift, knownGrid, maskedBlock);
        } else {
            Grid grid = knownGrid != null ? knownGrid : open(first[0], first[1], first[2]);
            if (grid != null) {
                searchChunk(shift, grid);
            }
        }
    }

    private void searchChunk(int shift, Grid grid) {
        if (shift > level + 6) {
            split(shift, grid, null);
            return;
        }
        int x = first[0] >> (level + 3);
        int y = first[1] >> (level + 3);
        int z = first[2] >> (level + 3);
        Block block = grid.block(x >> 3, y >> 3, z >> 3);
        boolean oneBrick = shift <= level + 3;
        int brick = Block.brickIndex(x, y, z);
        int id = oneBrick ? block.brickId(brick) : block.uniformId();
        if (id != MIXED) {
            if (test(id)) {
                take(block);
            }
        } else if (oneBrick) {
            block.select(brick, this, mask);
            searchBrick(shift, grid, block);
        } else {
            split(shift, grid, null);
        }
    }

    private void searchBrick(int shift, @Nullable Grid grid, Block block) {
        long layer =
                Bricks.rectangle(
                        inBrick(first[0]),
                        inBrick(first[2]),
                        inBrick(last[0]) + 1,
                        inBrick(last[2]) + 1);
        long any = 0;
        long all = layer;
        for (int y = inBrick(first[1]); y <= inBrick(last[1]); y++) {
            any |= mask[y] & layer;
            all &= mask[y];
        }
        if (all == layer) {
            take(block);
        } else if (any != 0) {
            split(shift, grid, block);
        }
    }

    private int inBrick(int voxel) {
        return (voxel >> level) & 7;
    }

    /**
     * Cuts the range, which lies in an aligned cube of {@code 1 << shift}, at that cube's middle.
     */
    private void split(int shift, @Nullable Grid grid, @Nullable Block maskedBlock) {
        int axis = 0;
        while (((first[axis] ^ last[axis]) >> (shift - 1)) == 0) {
            axis++;
        }
        int from = first[axis];
        int to = last[axis];
        int middle = (to >> (shift - 1)) << (shift - 1);
        for (int half = 0; half < 2; half++) {
            boolean upper = (half == 0) == (speed[axis] < 0);
            first[axis] = upper ? middle : from;
            last[axis] = upper ? to : middle - 1;
            search(grid, maskedBlock);
        }
        first[axis] = from;
        last[axis] = to;
    }

    /** Works out when the box enters the range, and returns whether that beats the best hit. */
    private boolean isReachedInTime() {
        entry = Double.NEGATIVE_INFINITY;
        double exit = Double.POSITIVE_INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            double toFirst = first[axis] - high[axis];
            double pastLast = last[axis] + 1 - low[axis];
            double along = speed[axis];
            if (along == 0) {
                if (toFirst >= 0 || pastLast <= 0) {
                    return false;
                }
                continue;
            }
            double enters = (along > 0 ? toFirst : pastLast) / along;
            exit = Math.min(exit, (along > 0 ? pastLast : toFirst) / along);
            if (enters > entry) {
                entry = enters;
                entryAxis = axis;
            }
        }
        return entry < exit && exit > 0 && entry < bestTime;
    }

    /** Makes a hit of the range, all of which counts, at the voxel nearest to the box's middle. */
    private void take(Block block) {
        int axis = entry < 0 ? INSIDE : entryAxis;
        double time = Math.max(entry, 0);
        int x = nearest(0, time);
        int y = nearest(1, time);
        int z = nearest(2, time);
        int id = block.get(x >> level, y >> level, z >> level);
        var point = new Vector3d(touching(0, x, time), touching(1, y, time), touching(2, z, time));
        if (axis == INSIDE) {
            best = new VoxelHit(x, y, z, id, Face.NONE, 0, level, point);
            bestTime = Double.NEGATIVE_INFINITY;
            return;
        }
        boolean down = speed[axis] < 0;
        double gap =
                down
                        ? (low[axis] - skin[axis]) - (last[axis] + 1)
                        : first[axis] - (high[axis] + skin[axis]);
        double metres = Math.max(gap, 0) / Math.abs(speed[axis]) / Units.VOXELS_PER_METRE;
        best = new VoxelHit(x, y, z, id, Face.metAlong(axis, down), metres, level, point);
        bestTime = entry;
    }

    private int nearest(int axis, double time) {
        return Math.clamp((long) Math.floor(middle(axis, time)), first[axis], last[axis]);
    }

    /** Returns the place in a voxel, in metres, that is nearest to the box's middle. */
    private double touching(int axis, int voxel, double time) {
        return Math.clamp(middle(axis, time), voxel, voxel + 1.0) / Units.VOXELS_PER_METRE;
    }

    private double middle(int axis, double time) {
        return (low[axis] + high[axis]) / 2 + speed[axis] * time;
    }
}

package org.ragnavoxel.destruction.internal.merge;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;
import static org.ragnavoxel.voxel.internal.storage.Bricks.MIXED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector3i;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/**
 * A world that cells are put into one at a time, with a plain array for each brick that changes.
 */
final class MergeBuffer {
    /** What is read past the world's limits, where nothing can be put. */
    static final int OUTSIDE = -2;

    private static final class Patch {
        final VoxelVolume source;
        final Block block;
        char @Nullable [] @Nullable [] bricks;

        /** The id that each brick has been filled with, or 0. */
        char @Nullable [] filled;

        Patch(VoxelVolume source, Block block) {
            this.source = source;
            this.block = block;
        }
    }

    private final BlockSource world;
    private final PhysicsMaterials materials;
    private final Map<Vector3i, Patch> patches = new LinkedHashMap<>();
    private final Vector3i place = new Vector3i(Integer.MIN_VALUE);
    private @Nullable Patch patch;

    // The brick that was set last, in which the next cell most often lies too.
    private char[] lastCells = {};
    private int lastX = Integer.MIN_VALUE;
    private int lastY;
    private int lastZ;

    MergeBuffer(BlockSource world, PhysicsMaterials materials) {
        this.world = world;
        this.materials = materials;
    }

    int get(int x, int y, int z) {
        if (isInLastBrick(x, y, z)) {
            return lastCells[Block.brickIndex(x, y, z)];
        }
        Patch at = patchAt(x >> 6, y >> 6, z >> 6);
        if (at == null) {
            return OUTSIDE;
        }
        int brick = Block.brickIndex(x >> 3, y >> 3, z >> 3);
        char[] cells = at.bricks == null ? null : at.bricks[brick];
        if (cells != null) {
            return cells[Block.brickIndex(x, y, z)];
        }
        return at.filled != null && at.filled[brick] != 0
                ? at.filled[brick]
                : at.block.get(x, y, z);
    }

    /** Sets a cell that is not outside. */
    void set(int x, int y, int z, int id) {
        if (!isInLastBrick(x, y, z)) {
            open(x >> 3, y >> 3, z >> 3);
        }
        lastCells[Block.brickIndex(x, y, z)] = (char) id;
    }

    /** Returns the id that a brick is known to be full of, MIXED or {@link #OUTSIDE}. */
    int brickId(int x, int y, int z) {
        Patch at = patchAt(x >> 3, y >> 3, z >> 3);
        if (at == null) {
            return OUTSIDE;
        }
        int brick = Block.brickIndex(x, y, z);
        if (at.bricks != null && at.bricks[brick] != null) {
            return MIXED;
        }
        return at.filled != null && at.filled[brick] != 0
                ? at.filled[brick]
                : at.block.brickId(brick);
    }

    /** Fills a brick that has one id throughout. */
    void fillBrick(int x, int y, int z, int id) {
        Patch at = patchAt(x >> 3, y >> 3, z >> 3);
        if (at != null) {
            if (at.filled == null) {
                at.filled = new char[Block.BRICKS];
            }
            at.filled[Block.brickIndex(x, y, z)] = (char) id;
        }
    }

    /** Returns the new cells of each block that has changed. */
    List<VoxelVolume> changedBlocks() {
        List<VoxelVolume> blocks = new ArrayList<>();
        patches.forEach(
                (at, changed) -> {
                    if (changed.bricks != null || changed.filled != null) {
                        blocks.add(build(at, changed));
                    }
                });
        return blocks;
    }

    /** Returns the region of each block that has been read, changed or not. */
    List<Region> readBlocks() {
        return patches.keySet().stream().map(this::regionOf).toList();
    }

    private Region regionOf(Vector3i block) {
        return Region.cube(world.level(), block.x << 6, block.y << 6, block.z << 6, Block.CELLS);
    }

    private boolean isInLastBrick(int x, int y, int z) {
        return (((x >> 3) ^ lastX) | ((y >> 3) ^ lastY) | ((z >> 3) ^ lastZ)) == 0;
    }

    /** Makes a brick the last one, and gives it an array if it has none. */
    private void open(int x, int y, int z) {
        Patch at = Objects.requireNonNull(patchAt(x >> 3, y >> 3, z >> 3));
        if (at.bricks == null) {
            at.bricks = new char[Block.BRICKS][];
        }
        int brick = Block.brickIndex(x, y, z);
        char[] cells = at.bricks[brick];
        if (cells == null) {
            cells = new char[Block.BRICKS];
            int uniform = brickId(x, y, z);
            if (uniform == MIXED) {
                CellMasks.unpack(at.block, brick, cells);
            } else {
                Arrays.fill(cells, (char) uniform);
            }
            at.bricks[brick] = cells;
        }
        lastCells = cells;
        lastX = x;
        lastY = y;
        lastZ = z;
    }

    private VoxelVolume build(Vector3i at, Patch changed) {
        VolumeBuilder out =
                new VolumeBuilder(materials.palette(), regionOf(at)).paste(changed.source);
        GridBuilder grid = out.grid();
        grid.bricks()
                .forEach(
                        (x, y, z) -> {
                            int brick = Block.brickIndex(x, y, z);
                            char[] cells = changed.bricks == null ? null : changed.bricks[brick];
                            if (cells != null) {
                                paint(grid, x, y, z, cells);
                            } else if (changed.filled != null && changed.filled[brick] != 0) {
                                grid.fillBrick(x, y, z, changed.filled[brick]);
                            }
                        });
        return out.build();
    }

    private static void paint(GridBuilder grid, int x, int y, int z, char[] cells) {
        long[] done = new long[EDGE];
        long[] mask = new long[EDGE];
        for (int first = 0; first < cells.length; first++) {
            if (((done[first >> 6] >>> first) & 1) == 0) {
                Arrays.fill(mask, 0);
                for (int layer = first >> 6; layer < EDGE; layer++) {
                    mask[layer] = done[layer] == -1 ? 0 : cellsOf(cells[first], cells, layer);
                    done[layer] |= mask[layer];
                }
                grid.paintBrick(x, y, z, mask, cells[first]);
            }
        }
    }

    private static long cellsOf(char id, char[] cells, int layer) {
        long word = 0;
        for (int i = 0; i < Long.SIZE; i++) {
            word |= (cells[Long.SIZE * layer + i] == id ? 1L : 0) << i;
        }
        return word;
    }

    private @Nullable Patch patchAt(int x, int y, int z) {
        if (!place.equals(x, y, z)) {
            patch = patches.get(place.set(x, y, z));
            if (patch == null && world.isWithinLimits(x, y, z)) {
                VoxelVolume source = Objects.requireNonNull(world.around(x, y, z));
                patch = new Patch(source, source.grid().block(x, y, z));
                patches.put(new Vector3i(place), patch);
            }
        }
        return patch;
    }
}
